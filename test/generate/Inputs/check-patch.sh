#!/bin/bash
# Has fep write a patch for the project in this folder, and applies it. Fails
# unless the tests then pass under GCC's warnings and sanitizers, and each mutant
# that fep names is killed. Some of those are also built alone.
set -euo pipefail

fep run --operators ORRN,OAAN,CRCR
fep generate -o more.patch --candidates 1500 --format json >made.json
jq -e '.killed > 0' made.json
git apply more.patch

make check CFLAGS='-Wall -Wextra -Wshadow -Werror -fsanitize=address,undefined'
rm -f run ./*.o

fep run --operators ORRN,OAAN,CRCR
fep export mutants --format json >mutants.json
jq -e --slurpfile now mutants.json \
  '[.tests[].kills[]] - [$now[0].mutants[] | select(.status == "killed").id] == []' made.json
jq -r '[.tests[].kills[0]][:4][] | "--mutant=" + .' made.json | xargs fep verify
