// A comparison becomes each bitwise operator.
//
// RUN: %{lists ORBN}
// RUN: %{runs ORBN}

#include <show.h>

void f(int a, int b, double x, int *p, int *q) {
  show(a < b);  // `<` => `&` `|` `^`
  show(a > b);  // `>` => `&` `|` `^`
  show(a <= b); // `<=` => `&` `|` `^`
  show(a >= b); // `>=` => `&` `|` `^`
  show(a == b); // `==` => `&` `|` `^`
  show(a != b); // `!=` => `&` `|` `^`

  show(x > b); // A real is no integer.
  show(p < q); // Nor is a pointer.

  show(a << b); // A shift.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4, v + 6);
}
