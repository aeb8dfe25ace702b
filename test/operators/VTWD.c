// A scalar reference becomes its value plus one, and minus one.
//
// RUN: %{lists VTWD}
// RUN: %{runs VTWD}

#include <show.h>

void f(int n, double x, int *p, _Atomic int shared) {
  show(x);      // `x` => `x + 1` `x - 1`
  show(*p);     // `*p` => `*p + 1` `*p - 1`
  show(shared); // `shared` => `shared + 1` `shared - 1`
  int copy = n; // `n` => `n + 1` `n - 1`

  // The grouping stays: 0 * (n + 1).
  show(0 * n); // `n` => `n + 1` (survived) `n - 1` (survived)

  // A target is not read, but its subscript is.
  p[n] = 0; // `n` => `n + 1` `n - 1`

  n += 2;  // A target,
  n--;     // an operand of --
  p = &n;  // and one of & stay; a pointer is no scalar.
  show(7); // A constant is no reference.
}

int main(void) {
  int v[] = {4, 5, 6};
  f(1, 0.5, v, 8);
}
