// A logical operator becomes each bitwise operator.
//
// RUN: %{lists OLBN}
// RUN: %{runs OLBN}

#include <show.h>

void f(int a, int b, int one, double x, int *p, int *q) {
  show(a && b); // `&&` => `&` `|` `^`
  show(a || b); // `||` => `&` `|` `^`

  show(x && b); // A real is no integer.
  show(p && q); // Nor is a pointer.

  // The right operand is now always evaluated.
  show(one || (show(b), 0)); // `||` => `&` `|` (killed) `^`

  show(!a);    // Not binary.
  show(a & b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 1, 2.5, v + 4, v + 6);
}
