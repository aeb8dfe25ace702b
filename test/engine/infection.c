// What counts as an infection. docs/estimates.md lists the cases in which it is
// more than a change in the state after the statement.
//
// DEFINE: %{run} = fep run %s %{one-test} --no-equivalence --lines 24-40 \
// DEFINE:   --operators SSDL,OAAN
// DEFINE: %{infections} = fep export mutants --format json | jq -r \
// DEFINE:   '.mutants[] | "\(.original) => \(.replacement): \(.infection)"'
// RUN: %{scratch}
// RUN: %{run} --engine exec && %{infections} > exec
// RUN: %{run} --engine fork && %{infections} | diff - exec
// RUN: %{run} --engine snapshot && %{infections} | diff - exec
// RUN: FileCheck %s < exec
// RUN: %{verified}

int same, other;

static int zero(int n) {
  (void)n;
  return 0;
}

int main(int argc, char **argv) {
  (void)argv;
  same = argc - 1;
  // CHECK: same = argc - 1; => ;: 0
  // CHECK: - => +: 1
  // CHECK: - => %: 0
  if (argc > 1) // CHECK: if (argc > 1) other = 1; => ;: 0
    other = 1;
  while (other) // CHECK: while (other) other--; => ;: 0
    other--;
  if (argc) { // CHECK: if (argc) { same = 0; other = 2; } => ;: 1
    same = 0;
    other = 2;
  }
  if (other) { // CHECK: {{^}}{ other = 2; } => {}: 0
    other = 2;
  }
  // These two leave the same state, and count all the same.
  zero(argc + 2);
  // CHECK: zero(argc + 2); => ;: 1
  // CHECK: + => -: 1
  return other;
}
