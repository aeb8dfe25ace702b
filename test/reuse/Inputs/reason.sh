#!/bin/sh
set -eu
jq -c '[.cells_reused, .cells_rerun, .changes]' summary
jq -e --arg why "$2" \
  ".cells_reused $1 and (.cells_rerun | map_values(select(. > 0)) | keys) == [\$why]" summary
