# A server, bots, Prometheus and Grafana, for this machine only:
#   docker compose -f docker/compose.yaml up --build
x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-volley: &volley
  <<: *locked-down
  build: {context: .., dockerfile: docker/Dockerfile}

services:
  server:
    <<: *volley
    environment:
      VOLLEY_GAME: arsenal
      VOLLEY_WORKERS: "2"
      VOLLEY_OPEN_JOIN: "true"
      VOLLEY_WEB_PORT: "8777"
      VOLLEY_DRAIN_TIMEOUT: "20"
    stop_grace_period: 25s
    ports:
      - 127.0.0.1:7777-7778:7777-7778/udp
      - 127.0.0.1:9777:9777
      - 127.0.0.1:8777:8777

  bots:
    <<: *volley
    entrypoint: [volley-client, --bots, "24", --rooms, "4"]
    # Tokens name 127.0.0.1, which is then the server for the bots as it is for the host.
    network_mode: service:server
    depends_on:
      server: {condition: service_healthy}
    restart: on-failure

  prometheus:
    <<: *locked-down
    image: docker.io/prom/prometheus:v3.5.0
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090

  grafana:
    image: docker.io/grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/volley.json
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
    ports:
      - 127.0.0.1:3000:3000

volumes:
  prometheus:
