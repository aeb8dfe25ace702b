#!/bin/bash
# Holds fep against the Csmith program of one seed, in the current folder.
# Prints the seed and what `fep verify` found, as JSON.
# Usage: csmith.sh CLANG SEED
set -euo pipefail
clang=$1
seed=$2
flags=(-w -isystem /usr/include/csmith)

csmith --seed "$seed" --max-funcs 3 --output program.c
"$clang" "${flags[@]}" program.c -o plain
# Csmith does not promise that its programs end.
(ulimit -t 1 && ./plain >expected) || exit 77

for level in 0 2; do
  FEP_OPERATORS=all FEP_SAMPLE=2000 \
    fep-instrument "${flags[@]}" "-O$level" program.c -o "mutated$level"
  "./mutated$level" | diff expected -
done

echo '< /dev/null' >pool
fep run --program "./mutated$((seed % 2 * 2))" --tests pool --no-equivalence >summary
fep verify --sample 10 --seed "$seed" --format json |
  jq -ce --argjson seed "$seed" '{$seed} + . | if .wrong == 0 then . else error end'
