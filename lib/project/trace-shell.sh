#!/bin/sh
# Stands for make's SHELL, and tells fep what each line of a recipe was.
# Usage: trace-shell @TARGET ARGUMENTS...
target=${1#@}
shift
shell=${FEP_SHELL:-/bin/sh}

# FEP_SKIP lists the targets that run tests, one a line.
if [ -n "${FEP_SKIP-}" ] && [ -n "$target" ] &&
  printf '%s\n' "$FEP_SKIP" | grep -qxF -- "$target"; then
  exit 0
fi
[ -n "${FEP_TRACE-}" ] || exec "$shell" "$@"

# The runtime creates the witness, and the compiler marks it as well.
[ -z "${FEP_WITNESS-}" ] || : >"$FEP_WITNESS.built"
line=$FEP_TRACE/$(date +%s%N)-$$
printf '%s\0' "$(pwd -P)" "$target" "$@" >"$line.words"
env -0 >"$line.environment"
FEP_WITNESS=$line "$shell" "$@" && exit 0
status=$?
: >"$line.failed"
# FEP_FORGIVE holds the words of lines that have stopped make before.
for known in "$FEP_FORGIVE"/*; do
  cmp -s "$known" "$line.words" && : >"$line.forgiven" && exit 0
done
exit $status
