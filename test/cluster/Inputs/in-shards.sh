#!/bin/bash
# Usage: in-shards.sh N ARGUMENTS-OF-FEP-RUN...
# The shards s1 to sN must merge, into .fep, to the results of one run.
set -euo pipefail
count=$1
shift
rm -rf .fep .whole s[0-9]*
fep run --store .whole --format json "$@" >whole.json
for shard in $(seq "$count"); do
  fep run --store "s$shard" --shard "$shard/$count" "$@"
done
fep merge s[0-9]* --format json >merged.json
for what in verdicts mutants coverage; do
  fep export $what --store .whole >.whole/$what
  fep export $what | strict-compare diff .whole/$what -
done
diff whole.json merged.json
