// dsa changes variables that are declared with no type.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators dsa --format json -- -std=c89 \
// RUN:   | jq -e '.mutants == 8 and .killed == 8'

bare = 1;
static hidden = 2;
const fixed = 3;

main() {
  static local = 4;
  return bare + hidden + fixed + local;
}
