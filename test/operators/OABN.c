// An arithmetic operator becomes each bitwise operator.
//
// RUN: %{lists OABN}
// RUN: %{runs OABN}

#include <show.h>

void f(int a, int b, int one, double x, int *p, int *q) {
  show(a + b); // `+` => `&` `|` `^`
  show(a - b); // `-` => `&` `|` `^`
  show(a * b); // `*` => `&` `|` `^`
  show(a / b); // `/` => `&` `|` `^`
  show(a % b); // `%` => `&` `|` `^`

  show(x * b); // A real is no integer.
  show(q - p); // Nor is a pointer.

  // The grouping stays, as in a + (one & one).
  show(a + one * one); // `*` => `&` (survived) `|` `^`
                       // `+` => `&` `|` `^`

  show(-a);     // Not binary.
  show(a += b); // An assignment.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 1, 2.5, v + 4, v + 6);
}
