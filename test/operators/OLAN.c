// A logical operator becomes each arithmetic operator.
//
// RUN: %{lists OLAN}
// RUN: %{runs OLAN}

#include <show.h>

void f(int a, int b, int one, double x, int *p, int *q) {
  show(a && b); // `&&` => `+` `-` `*` `/` `%`
  show(a || b); // `||` => `+` `-` `*` `/` `%`

  show(x && b); // `&&` => `+` `-` `*` `/`
  show(p && q); // `&&` => `-`

  // The grouping stays, as in (a > b) * (b > one).
  show(a > b && b > one); // `&&` => `+` `-` `*` (survived) `/` `%`

  show(!a);    // Not binary.
  show(a & b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 1, 2.5, v + 4, v + 6);
}
