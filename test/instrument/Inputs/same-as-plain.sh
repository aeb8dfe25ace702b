#!/bin/bash
# Usage: same-as-plain.sh CLANG FILE...
# Fails unless each program gives the same result from both compilers. A first
# line `// flags:` gives its flags.
set -eu
clang=$1
shift
(($# > 0))

for file; do
  read -ra flags <<<"$(sed -n '1s|^// flags:||p' "$file" | tr -d '\r')"
  "$clang" "${flags[@]}" "$file" -o plain
  fep-instrument "${flags[@]}" "$file" -o instrumented
  ./plain >expected || echo "exit $?" >>expected
  ./instrumented >found || echo "exit $?" >>found
  diff --label "$file" expected found
done
