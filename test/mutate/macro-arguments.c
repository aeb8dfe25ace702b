// An argument of the user's macro is mutated in each place that it expands to.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN && %{verified}
// RUN: %{cells} | FileCheck %s --implicit-check-not=becomes

#include <stdio.h>

#define SHOW(e) printf("%s is %d\n", #e, (e))
#define DROP(e) 0
#define FIRST_OF_TWICE(e) ((int[]){e, e}[0])

int main(void) {
  int yes = 1, no = 0;
  // The string stays as it was, so a mutant with the same value survives.
  SHOW(yes && yes);
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] 0
  SHOW(yes && no);
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] D
  return DROP(yes && no) + FIRST_OF_TWICE(yes && no);
  // CHECK: :[[@LINE-1]]: '&&' becomes '||' [OLLN] D
  // CHECK: :[[@LINE-2]]: '&&' becomes '||' [OLLN] 0
}
