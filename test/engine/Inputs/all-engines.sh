#!/bin/sh
# Usage: all-engines.sh ARGUMENTS-OF-FEP-RUN...
# Prints the cells, if all engines give the same. What the faster ones warn of is
# left in the file `warnings`, and the snapshot engine's JSON in `summary`.
set -eu
cells=$(dirname "$0")/../../Inputs/cells.py

fep run --engine exec "$@" >&2
python3 "$cells" >exec.cells
: >warnings
for engine in fork snapshot; do
  fep run --engine $engine --format json "$@" >summary 2>>warnings
  python3 "$cells" | diff exec.cells - >&2
done
cat exec.cells
