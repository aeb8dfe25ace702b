#!/bin/bash
# Uses each installed part of the fep in a prefix, on that prefix's example.
# Usage: main-job.sh PREFIX
set -euo pipefail
PATH=$1/bin:$PATH
cp -r "$1/share/doc/fep/examples/fare" .

fep run fare/fare.c --tests fare/tests.pool --operators OAAN,ORRN -j1
# The strict jq may be out of reach, but `input` fails if there is none.
fep verify --sample 3 -j1 --format json |
  jq -en 'input | .agree > 0 and .wrong == 0'
fep-mutate fare/fare.c --operators OAAN | grep 'fare\.c:' >/dev/null

FEP_OPERATORS=OAAN fep-instrument -static fare/fare.c -o static
fep run --program static --tests fare/tests.pool --store static.fep -j1 \
  --format json | jq -en 'input | .killed > 0'
