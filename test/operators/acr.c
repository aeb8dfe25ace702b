// A constant becomes each element of its function.
//
// RUN: %{lists acr}
// RUN: %{runs acr}

#include <show.h>

void f(int n, int *p, double *x) {
  show(p[n] + *x); // Elements and variables are no constants.
  show(7);         // `7` => `p[n]` `*x`
  show(0.5);       // `0.5` => `p[n]` `*x`
  show(n % 3);     // `3` => `p[n]`

  p = 0; // A null pointer is no constant.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5};
  double x = 2.5;
  f(4, v, &x);
}
