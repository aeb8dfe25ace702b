// The mutant of an empty block belongs to the condition that leads to it.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators STRP
// RUN: fep export mutants --format json \
// RUN:   | jq -r '.mutants[] | "\(.original) \(.owner)"' | FileCheck %s

int main(int argc, char **argv) {
  if (argc > 5) {}
  // CHECK: {{^}}{} {{.*}}.c:[[@LINE-1]]:7
}
