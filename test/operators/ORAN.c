// A comparison becomes each arithmetic operator.
//
// RUN: %{lists ORAN}
// RUN: %{runs ORAN}

#include <show.h>

void f(int a, int b, double x, int *p, int *q) {
  show(a < b);  // `<` => `+` `-` `*` `/` `%`
  show(a > b);  // `>` => `+` `-` `*` `/` `%`
  show(a <= b); // `<=` => `+` `-` `*` `/` `%`
  show(a >= b); // `>=` => `+` `-` `*` `/` `%`
  show(a == b); // `==` => `+` `-` `*` `/` `%`
  show(a != b); // `!=` => `+` `-` `*` `/` `%`

  show(x > b); // `>` => `+` `-` `*` `/`
  show(p < q); // `<` => `-`

  show(a << b); // A shift.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4, v + 6);
}
