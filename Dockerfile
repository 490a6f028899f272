# The first stage builds the Debian package, and the second installs it.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY . /source
RUN /source/scripts/package

FROM ${BASE}
COPY --from=build /source/build-package/minesweeperd_*.deb /tmp/
COPY packaging/with-port.sh /usr/local/bin/with-port
# curl is for the health check, and the certificates are for Redis over TLS. Any user may make
# files in the store's folder, since a platform may choose the user. The files themselves are private.
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
      /tmp/minesweeperd_*.deb ca-certificates curl \
 && apt-get clean && rm -r /tmp/minesweeperd_*.deb /var/lib/apt/lists/* \
 && install -d -o 10001 -g 10001 -m 1777 /var/lib/minesweeperd \
 && chmod 755 /usr/local/bin/with-port

# A number, so that an orchestrator can see that it is not root.
USER 10001:10001
ENV MINESWEEPER_HOST=0.0.0.0 \
    MINESWEEPER_STORE=sqlite:/var/lib/minesweeperd/games.db \
    MINESWEEPER_MAX_DISK=4096
VOLUME /var/lib/minesweeperd
EXPOSE 8080
HEALTHCHECK --timeout=5s --start-period=60s \
  CMD with-port sh -c 'curl -fsS --noproxy "*" "http://127.0.0.1:$MINESWEEPER_PORT/healthz"' || exit 1
ENTRYPOINT ["with-port", "minesweeperd"]
