#!/bin/sh
# Usage: any-shortcuts.sh SHORTCUT ARGUMENTS-OF-FEP-RUN...
# Prints the cells, if they are the same with no shortcut, with that one and with
# all. No cell may fall back to an engine that has none.
set -eu
cells=$(dirname "$0")/../../Inputs/cells.py
shortcut=$1
shift

measure() {
  fep run --no-equivalence --format json "$@" | jq -e '.fallbacks | add == 0' >&2
  python3 "$cells"
}

measure "$@" >all.cells
for chosen in none "$shortcut"; do
  export FEP_SHORTCUTS="$chosen"
  measure "$@" >some.cells
  diff all.cells some.cells >&2
done
cat all.cells
