// Groups that leave a function in one state share their ending, unless their
// mutants run again, or one has too few steps left for it.
// The second test kills that one, which would otherwise get more steps.
//
// RUN: %{scratch} && printf 'all\nsteps alone\n' > pool
// DEFINE: %{arguments} = %s --tests pool --operators OAAN --step-factor 1 --step-floor 1500
// RUN: %{any-shortcuts} endings %{arguments} | FileCheck %s
// RUN: %{all-engines} %{arguments} | FileCheck %s
// RUN: %{any-shortcuts} endings %{arguments} -- -O2 | FileCheck %s

#include <stdio.h>
#include <stdlib.h>

int kept;

// With 9 and 3 all give more than 1; with 1 and 1 only the sum does.
static int is_large(int a, int b) {
  int value = a + b;
  // CHECK-DAG: :[[@LINE-1]]: '+' becomes '-' [OAAN] D
  // CHECK-DAG: :[[@LINE-2]]: '+' becomes '*' [OAAN] D
  return value > 1;
}

// With 9 and 3 all but the remainder do; with 3 and 3 the product too.
static int is_still_large(int a, int b) {
  int value = a + b;
  // CHECK-DAG: :[[@LINE-1]]: '+' becomes '-' [OAAN] D
  // CHECK-DAG: :[[@LINE-2]]: '+' becomes '*' [OAAN] 0
  // CHECK-DAG: :[[@LINE-3]]: '+' becomes '/' [OAAN] D
  return value > 1;
}

static void keep(int a, int b) {
  int value = a + b;
  // CHECK-DAG: :[[@LINE-1]]: '+' becomes '-' [OAAN] D
  // CHECK-DAG: :[[@LINE-2]]: '+' becomes '*' [OAAN] 0
  kept = value > 10;
}

static double half(int a, int b) {
  int value = a + b;
  // CHECK-DAG: :[[@LINE-1]]: '+' becomes '-' [OAAN] D
  // CHECK-DAG: :[[@LINE-2]]: '+' becomes '*' [OAAN] 0
  return value > 10 ? 0.5 : 1.5;
}

static int shows_steps;

static void wait(int a, int b) {
  int steps = a / b;
  // CHECK-DAG: :[[@LINE-1]]: '/' becomes '-' [OAAN] 0
  // CHECK-DAG: :[[@LINE-2]]: '/' becomes '+' [OAAN] 0
  // CHECK-DAG: :[[@LINE-3]]: '/' becomes '*' [OAAN] T
  // CHECK-DAG: :[[@LINE-4]]: '/' becomes '%' [OAAN] 0
  if (shows_steps)
    exit(steps);
  while (steps--) {
  }
}

int main(int count, char **words) {
  if ((shows_steps = count > 2))
    wait(100, 9);
  printf("%d", is_large(9, 3));
  printf("%d", is_large(1, 1));
  printf("%d", is_still_large(9, 3));
  printf("%d", is_still_large(3, 3));
  keep(9, 3);
  printf("%d %g", kept, half(9, 3));
  wait(100, 9);
  for (int i = 0; i < 1000; i++) {
  }
}
