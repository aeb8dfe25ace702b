#!/bin/sh
# Usage: any-shortcuts.sh SHORTCUTS ARGUMENTS-OF-FEP-RUN...
# Prints the cells, if they are the same with all shortcuts, with none and with
# those. The engine must take each of those, unless a ? follows its name. No cell
# may fall back to an engine that has none.
set -eu
cells=$(dirname "$0")/../../Inputs/cells.py
shortcuts=$1
shift

measure() {
  status=0
  fep run --no-equivalence --format json "$@" >summary 2>messages || status=$?
  cat messages >&2
  test $status = 0
  jq -en 'input | .cells_by_engine.snapshot > 0 and (.fallbacks | add == 0)' summary >&2
  python3 "$cells"
}

measure "$@" >all.cells
for chosen in none "$(echo "$shortcuts" | tr -d '?'),count"; do
  export FEP_SHORTCUTS="$chosen"
  measure "$@" >some.cells
  diff all.cells some.cells >&2
done
for name in $(echo "$shortcuts" | tr , '\n' | grep -v '?$'); do
  grep -q "^shortcut $name: " messages && continue
  echo "the engine never took the shortcut $name" >&2
  exit 1
done
cat all.cells
