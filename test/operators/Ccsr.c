// A scalar reference becomes each constant of its function's pool.
//
// RUN: %{lists Ccsr}
// RUN: %{runs Ccsr}

#include <show.h>

enum { LIMIT = 9 };

void f(int n, double x, int *p) {
  show(n + 2);      // `n` => `2` `LIMIT`
  show(x * 0.5);    // `x` => `0.5`
  show(*p < LIMIT); // `*p` => `2` `LIMIT`

  // A target is not read, but its subscript is.
  p[n] = 2; // `n` => `2` `LIMIT`

  n++;    // An operand of ++
  p = &n; // or of & stays.
  p = 0;  // A null pointer is not in the pool.
}

void no_constants(int n) {
  show(n); // Each function has its own pool.
}

int main(void) {
  int v[10] = {20};
  f(1, 3.0, v);
  no_constants(1);
}
