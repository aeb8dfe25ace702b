// A floating arm makes the other arm floating too, so the mutant has an effect
// on a test that never evaluates it.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators VGSR && %{verified}
// RUN: %{cells} | FileCheck %s
// RUN: fep run %s %{one-test} --operators VGSR --engine exec
// RUN: %{cells} | FileCheck %s

double real;

int main(int argc, char **argv) {
  int other = 0;
  if (real)
    return 9;
  return (argv[0] ? 1 : other) / 2 * 2;
  // CHECK: :[[@LINE-1]]: 'other' becomes 'real' [VGSR] D
}
