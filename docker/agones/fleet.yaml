# It needs a secret with two keys, and an image that the cluster can pull: see docs/agones.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: volley
spec:
  # With no `replicas`: the autoscaler owns that, and applying this file again must not reset it.
  scheduling: Packed
  # Allocations choose servers by this label, so one of an old version empties and is replaced.
  allocationOverflow:
    labels: {volley/takes-rooms: "false"}
  template:
    metadata:
      labels: {volley/takes-rooms: "true"}
    spec:
      container: volley
      # One for each worker, in their order, and one for browsers.
      ports:
        - {name: game-0, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
        - {name: game-1, portPolicy: Dynamic, containerPort: 7778, protocol: UDP}
        - {name: web, portPolicy: Dynamic, containerPort: 8777, protocol: TCP}
      health: {initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 3}
      counters:
        rooms: {count: 0, capacity: 50}
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9777"
        spec:
          terminationGracePeriodSeconds: 310  # The drain, and a little more.
          enableServiceLinks: false  # A Service named volley would set VOLLEY_PORT.
          securityContext: {fsGroup: 10001}
          containers:
            - name: volley
              image: registry.example/volley:0.2.0
              env:
                - {name: VOLLEY_WORKERS, value: "2"}
                - {name: VOLLEY_WEB_PORT, value: "8777"}
                - {name: VOLLEY_MAX_ROOMS, value: "50"}
                - {name: VOLLEY_DRAIN_TIMEOUT, value: "300"}
                - {name: VOLLEY_KEY_FILE, value: /keys/token.key}
                - {name: VOLLEY_API_KEY_FILE, value: /keys/api.key}
                - {name: VOLLEY_NO_SESSION_METRICS, value: "true"}
                - {name: VOLLEY_LOG_FORMAT, value: json}
                # To post reports and results to your backend:
                # - {name: VOLLEY_RESULTS, value: /results}
                # - {name: VOLLEY_REPORT_URL, value: "http://backend/reports"}
              # With no host port, so that only the cluster reaches it.
              ports:
                - {name: http, containerPort: 9777}
              # A CPU limit would pause the workers in mid-tick.
              resources:
                requests: {cpu: "2", memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: keys, mountPath: /keys, readOnly: true}
                - {name: results, mountPath: /results}
          volumes:
            - name: keys
              secret: {secretName: volley-keys}
            - name: results
              emptyDir: {}
