# Keeps space for 50 more rooms, on up to 20 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: volley
spec:
  fleetName: volley
  policy:
    type: Counter
    counter: {key: rooms, bufferSize: 50, minCapacity: 100, maxCapacity: 1000}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: 10}
