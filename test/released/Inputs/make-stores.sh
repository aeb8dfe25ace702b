#!/bin/bash
# Has a release of fep write small stores, and records what that release reads
# from each. They go to the folder of its version, beside this script.
#
# Usage: make-stores.sh PREFIX, where PREFIX/bin/fep is the release.
# 0.1.0 is a build of commit f1b57de.
#
# A store holds paths, and digests of variables. So the release is copied to a
# neutral folder, and runs with an environment that is made up.
set -euo pipefail
inputs=$(cd "$(dirname "$0")" && pwd)
work=/tmp/fixture
mkdir "$work"
trap 'rm -rf "$work"' EXIT
cp -r "$1" "$work/release"
cp -r "$inputs"/sources/* "$work"
cp "$work/release/include/fep.h" "$work/project/tests"

fep() {
  env -i PATH=/usr/bin:/bin HOME="$work" MADE_UP_PIN=1234 \
    "$work/release/bin/fep" -j1 "$@"
}
out=$inputs/$(fep --version | awk 'NR == 1 { print $2 }')
rm -rf "$out"
mkdir "$out"

# Keeps the file of each store that is named.
keep() {
  for store; do
    install -m 644 "$store/store.sqlite" "$out/$store.sqlite"
  done
}

# Records the bundle and the scores of each store, as one file for split-file.
describe() {
  for store; do
    fep export bundle --store "$store" --output "$store/printed"
    fep score --store "$store" --format json >"$store/printed/score.json"
    (cd "$store/printed" && awk 'FNR == 1 { print "#--- " substr(FILENAME, 3) } 1' ./*) \
      >"$out/$store.txt"
  done
}

cd "$work/pool"
program=(clamp.c --tests pool.txt)
run=(run "${program[@]}" --operators 'ORRN,OAAN,STRP')
fep "${run[@]}" --store pool
cp -r pool faults
fep faults versions --store faults
fep record "${program[@]}" --store record
keep pool faults record
describe pool faults record

fep "${run[@]}" --shard 1/2 --store shard-1
fep "${run[@]}" --shard 2/2 --store shard-2
fep "${run[@]}" --shard 2/2 --store shard-2-other-limit --step-floor 9999
fep merge shard-1 shard-2 --store merged
keep shard-1 shard-2 shard-2-other-limit
describe shard-1 merged

cd "$work/project"
fep run --operators ORRN,SSDL
mv .fep project
keep project
describe project

cd "$work/import"
fep import . --store import
keep import
describe import
