#!/bin/sh
# Stands for make's SHELL, and tells fep what each line of a recipe was. Make
# gives a line's target in FEP_TARGET, and its prerequisites in FEP_NEEDS.
target=${FEP_TARGET-}
needs=${FEP_NEEDS-}
unset FEP_TARGET FEP_NEEDS

# The Makefile's own shell, which may have arguments. A folder whose shell is not
# that of the top has it in a file.
shell=${FEP_SHELL:-/bin/sh}
if [ -d "${0%/*}/shells" ]; then
  own=${0%/*}/shells$(pwd -P)/shell
  [ ! -f "$own" ] || read -r shell <"$own"
fi
run() {
  # shellcheck disable=SC2086
  exec $shell "$@"
}

# Tells Automake's harness that a test was skipped, by its log and its result.
tell_harness() {
  case $1 in */*) mkdir -p "${1%/*}" ;; esac
  : >>"$1" && echo ':test-result: SKIP' >"$2"
}

# Whether the line only compiles, links or calls make. A line that does more
# than call make might act on that make's failure.
only_builds() {
  case $target in *.o | *.lo | *.a | *.la | *.dirstamp | *-recursive) return 0 ;; esac
  case " $1 " in
  " ./"* | *--trs-file*) return 1 ;;
  *" -o $target "*) : >"$recipe.linked" ;;
  *./"${target##*/}"*) return 1 ;;
  " rm -f $target ") ;;
  " make "* | " cd "*" && make "*) case ${1#cd *&&} in *[\;\|\&\>]*) return 1 ;; esac ;;
  *) [ -e "$recipe.linked" ] ;;
  esac
}

# With FEP_AHEAD, any other line dies of a signal, as do the later ones of its
# recipe. Make then deletes the target, and leaves alone all that depends on it.
if [ -n "$target" ] && [ -n "${FEP_AHEAD-}" ]; then
  recipe=$FEP_AHEAD/$PPID-$(printf %s "$target" | cksum)
  for text; do :; done
  if [ -e "$recipe.refused" ] || ! only_builds "$text"; then
    : >"$recipe.refused"
    kill -KILL $$
  fi
fi

if [ -n "$target" ] && [ -n "${FEP_SKIP-}${FEP_FAIL-}${FEP_SKIPPED-}" ]; then
  key="$(pwd -P)/$target $*"
  skip() {
    [ -z "${FEP_SKIPPED-}" ] || printf '%s\0' "$key" >>"$FEP_SKIPPED/$$"
    exit 0
  }
  # With FEP_SKIPPED, a folder for their keys, Automake's tests are skipped too.
  case ${FEP_SKIPPED:+on}:$target:$* in
  on:*.log:*--trs-file*) tell_harness "$target" "${target%.log}.trs" && skip ;;
  esac
  # FEP_SKIP lists targets, or the keys of single lines, with line ends between.
  line_end='
'
  case $line_end${FEP_SKIP-}$line_end in
  *"$line_end$target$line_end"* | *"$line_end$key$line_end"*) skip ;;
  esac
  # The line that FEP_FAIL names fails. With FEP_DRY, the others do nothing.
  [ "$key" != "${FEP_FAIL-}" ] || { : >"$FEP_MARK" && exit 1; }
  [ -z "${FEP_DRY-}" ] || exit 0
fi
[ -n "${FEP_TRACE-}" ] || run "$@"

# A script that a line gives to $(SHELL) is part of that line, unless it is
# Automake's test driver.
case "$target: $*" in
": -"* | *" --test-name "*) ;;
": "*) run "$@" ;;
esac

# The runtime creates the witness. The compiler marks it as well, and so does a
# line of another make within it.
[ -z "${FEP_WITNESS-}" ] || : >"$FEP_WITNESS.nested"
line=$FEP_TRACE/$(date +%s%N)-$$-$PPID
printf '%s\0' "$(pwd -P)" "$target" "$needs" "$@" >"$line.words"
env -0 >"$line.environment"
# File times are coarse. All that the line writes must be newer than its words.
# shellcheck disable=SC3013
until [ "$line.environment" -nt "$line.words" ]; do
  touch "$line.environment" || exit
done

# A program that has lost the variable finds it in this shell.
# shellcheck disable=SC2086
FEP_WITNESS=$line /bin/sh -c '"$@"; exit $?' sh $shell "$@"
status=$?
if [ -e "$line" ] || { [ ! -e "$line.built" ] && [ ! -e "$line.nested" ]; }; then
  find "$FEP_ROOT" -cnewer "$line.words" \
    \( -type d -printf '/\0' -o -printf '%f\0' \) >"$line.wrote" 2>/dev/null
fi
[ ! -f "$target" ] || : >"$line.made"
: >"$line.ended"

# fep may stop a slow line. Make goes on after that line, and after each later
# one that fails, perhaps for want of its files.
if [ -e "$FEP_TRACE/any.stopped" ]; then
  last='' log='' result=''
  for word; do
    case $last in --log-file) log=$word ;; --trs-file) result=$word ;; esac
    last=$word
  done
  [ -z "$result" ] || ! grep -qsE '^:test-result: (FAIL|ERROR)' "$result" || status=1
  if [ -e "$line.stopped" ] ||
    { [ $status != 0 ] && [ ! -e "$line.built" ] && [ ! -e "$line.nested" ]; }; then
    : >"$line.excused"
    [ -z "$result" ] || tell_harness "$log" "$result"
    exit 0
  fi
fi
[ $status != 0 ] || exit 0
: >"$line.failed"
# FEP_FORGIVE holds the words of lines that have stopped make before.
for known in "$FEP_FORGIVE"/*; do
  cmp -s "$known" "$line.words" && : >"$line.forgiven" && exit 0
done
exit $status
