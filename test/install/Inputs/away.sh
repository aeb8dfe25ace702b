#!/bin/sh
# Usage: away.sh CHECKOUT BUILD COMMAND...
# The mounts are in a namespace that ends with the command.
# shellcheck disable=SC2016
exec unshare --map-root-user --mount sh -ec '
  mount -t tmpfs hidden "$2"
  mount -t tmpfs hidden "$1"
  shift 2
  exec "$@"' away "$@"
