// A scalar variable becomes each other one.
//
// RUN: %{lists svr}
// RUN: %{runs svr}

#include <show.h>

int total = 7;

void f(int n, const double x, int *p) {
  show(n);     // `n` => `total` `x`
  show(total); // `total` => `n` `x`

  // % needs integers, and a const is never written to.
  show(n % 4); // `n` => `total`
  show(++n);   // `n` => `total`

  show(*p); // An element is no variable.
}

int main(void) {
  int n = 4;
  f(1, 2.5, &n);
}
