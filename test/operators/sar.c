// An element becomes each scalar variable.
//
// RUN: %{lists sar}
// RUN: %{runs sar}

#include <show.h>

int total = 7;

void f(int n, const double x, int *p) {
  show(p[1]); // `p[1]` => `total` `n` `x`

  // % needs integers, and a const is never written to.
  show(*p % 4); // `*p` => `total` `n`
  show(++*p);   // `*p` => `total` `n`

  show(n); // A variable is no element.
}

int main(void) {
  int v[] = {4, 5};
  f(1, 2.5, v);
}
