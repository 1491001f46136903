# Keeps two empty servers, on up to 100. A Counter policy would count the space on servers of an old
# version, which take no rooms, and so start no new one.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: volley
spec:
  fleetName: volley
  policy:
    type: Buffer
    buffer: {bufferSize: 2, minReplicas: 2, maxReplicas: 100}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: 5}
