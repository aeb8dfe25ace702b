// Under -fexceptions, a cleanup turns calls that may throw into `invoke`s. The
// pass lowers only plain calls, so no marker may be one.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN -- -fexceptions
// RUN: %{cells} | FileCheck %s

static void release(int *held) {}

int main(int argc, char **argv) {
  __attribute__((cleanup(release))) int held = 0;
  return argc && held;
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] D
}
