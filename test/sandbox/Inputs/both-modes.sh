#!/bin/sh
# Usage: both-modes.sh ARGUMENTS-OF-FEP-RUN...
# Prints the cells, if the best sandbox and copies give the same. What the run
# on copies warns of is left in the file `warnings`.
set -eu
cells=$(dirname "$0")/../../Inputs/cells.py

FEP_SANDBOX=best fep run "$@" >&2
python3 "$cells" >best.cells
FEP_SANDBOX=copy fep run "$@" >&2 2>warnings || ! cat warnings >&2
python3 "$cells" >copy.cells
diff best.cells copy.cells >&2
cat copy.cells
