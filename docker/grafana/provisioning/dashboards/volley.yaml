apiVersion: 1
providers:
  - name: Volley
    type: file
    options: {path: /etc/grafana/dashboards}
