// A logical operator becomes the other one.
//
// RUN: %{lists OLLN}
// RUN: %{runs OLLN}

#include <show.h>

void f(int a, int b, int one, double x, int *p, int *q) {
  show(a && b); // `&&` => `||`
  show(a || b); // `||` => `&&`

  show(x && b); // `&&` => `||`
  show(p && q); // `&&` => `||`

  // The value is the same, but the right operand is now evaluated.
  show(one || (show(b), 1)); // `||` => `&&` (killed)

  show(!a);    // Not binary.
  show(a & b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 1, 2.5, v + 4, v + 6);
}
