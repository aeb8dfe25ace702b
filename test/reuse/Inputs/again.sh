#!/bin/bash
set -euo pipefail
fep run --format json "$@" >summary
fep run --fresh --store .fresh "$@" >/dev/null
for what in verdicts mutants; do
  fep export $what --store .fresh >.fresh/$what
  fep export $what | strict-compare diff .fresh/$what -
done
