// The body of the user's macro is mutated in each expansion apart.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN && %{verified}
// RUN: %{cells} | FileCheck %s --implicit-check-not=becomes

#define BOTH(a, b) ((a) && (b))
#define UNUSED(a, b) ((a) && (b))

int scale = 2;
// Its edited expansion must not expand once more.
#define scale (scale + 1)

int main(void) {
  int yes = 1, no = 0;
  int same = BOTH(yes, scale == 3);
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] 0
  return same + BOTH(scale == 4, yes + no);
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] D
}
