#!/bin/sh
# Usage: with-port COMMAND...
# Runs a command in the image with MINESWEEPER_PORT settled, so that the server and its health check
# agree. Many platforms name the port in PORT. A tcp:// address is a Kubernetes Service's, not ours.
case ${MINESWEEPER_PORT:-} in
'' | tcp://*) export MINESWEEPER_PORT="${PORT:-8080}" ;;
esac
exec "$@"
