# From the repository's root: docker build -t volley -f docker/Dockerfile .
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY dev .
RUN ./dev install build web
COPY . .
RUN ./dev web \
 && cmake --preset default -DVOLLEY_BUILD_TESTS=OFF \
 && cmake --build --preset default \
 && cmake --install build --prefix /opt/volley --strip

FROM ${BASE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends libboost-json1.81.0 libboost-url1.81.0 libc-ares2 \
      libfmt9 liblua5.4-0 libprometheus-cpp-core1.0 libpugixml1v5 libsodium23 libspdlog1.10 \
      libtomlplusplus3 zlib1g libcurl4 ca-certificates \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/volley /usr/local

# Serving writes files only for --record and --results, so the container runs with --read-only.
USER 10001:10001
ENV VOLLEY_BIND=0.0.0.0
EXPOSE 7777/udp 9777/tcp 8777/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s \
  CMD ["sh", "-c", "exec volley-client health --server http://127.0.0.1:${VOLLEY_HTTP_PORT:-9777}"]
# SIGTERM drains, so give `docker stop` a --time to match --drain-timeout.
ENTRYPOINT ["volley-server"]
