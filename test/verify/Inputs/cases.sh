#!/bin/bash
# Measures each program with all operators, and verifies a sample of mutants.
# A first line `// flags:` gives the compiler's flags.
# Usage: cases.sh MUTANTS FILE...
set -euo pipefail
mutants=$1
shift
echo '< /dev/null' >pool
for program; do
  flags=$(sed -n '1s,^// flags: \([[:print:]]*\).*,\1,p' "$program")
  read -ra flags <<<"${flags:--std=gnu17 -Wall -Werror}"
  fep run "$program" --tests pool --operators all --sample "$mutants" \
    -- "${flags[@]}" >summary
  fep verify --sample "$mutants" --format json |
    jq -ce 'if .wrong == 0 and .cells > 0 then . else error end'
done
