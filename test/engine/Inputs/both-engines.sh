#!/bin/sh
# Usage: both-engines.sh ARGUMENTS-OF-FEP-RUN...
# Prints the cells, if both engines give the same. What the fork engine warns of
# is left in the file `warnings`.
set -eu
cells=$(dirname "$0")/../../Inputs/cells.py

fep run --engine exec "$@" >&2
python3 "$cells" >exec.cells
fep run --engine fork "$@" >&2 2>warnings
python3 "$cells" >fork.cells
diff exec.cells fork.cells >&2
cat fork.cells
