#!/bin/sh
# Stands for make's SHELL, and tells fep what each line of a recipe was. Make
# gives a line's target in FEP_TARGET, and its prerequisites in FEP_NEEDS.
target=${FEP_TARGET-}
needs=${FEP_NEEDS-}
unset FEP_TARGET FEP_NEEDS
shell=${FEP_SHELL:-/bin/sh}

# FEP_SKIP lists the targets that run tests, one a line.
if [ -n "${FEP_SKIP-}" ] && [ -n "$target" ] &&
  printf '%s\n' "$FEP_SKIP" | grep -qxF -- "$target"; then
  exit 0
fi
[ -n "${FEP_TRACE-}" ] || exec "$shell" "$@"

# A script that a line gives to $(SHELL) is part of that line, unless it is
# Automake's test driver.
case "$target: $*" in
": -"* | *" --test-name "*) ;;
": "*) exec "$shell" "$@" ;;
esac

# The runtime creates the witness, and the compiler marks it as well.
[ -z "${FEP_WITNESS-}" ] || : >"$FEP_WITNESS.built"
line=$FEP_TRACE/$(date +%s%N)-$$
printf '%s\0' "$(pwd -P)" "$target" "$needs" "$@" >"$line.words"
env -0 >"$line.environment"
# File times are coarse. All that the line writes must be newer than its words.
# shellcheck disable=SC3013
until [ "$line.environment" -nt "$line.words" ]; do
  touch "$line.environment" || exit
done

# A program that has lost the variable finds it in this shell.
FEP_WITNESS=$line /bin/sh -c '"$@"; exit $?' sh "$shell" "$@"
status=$?
if [ -e "$line" ] || [ ! -e "$line.built" ]; then
  find "$FEP_ROOT" ! -type d -cnewer "$line.words" -printf '%f\0' \
    >"$line.wrote" 2>/dev/null
fi
[ ! -f "$target" ] || : >"$line.made"
: >"$line.ended"
[ $status != 0 ] || exit 0
: >"$line.failed"
# FEP_FORGIVE holds the words of lines that have stopped make before.
for known in "$FEP_FORGIVE"/*; do
  cmp -s "$known" "$line.words" && : >"$line.forgiven" && exit 0
done
exit $status
