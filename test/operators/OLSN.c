// A logical operator becomes each shift.
//
// RUN: %{lists OLSN}
// RUN: %{runs OLSN}

#include <show.h>

void f(int a, int b, double x, int *p, int *q) {
  show(a && b); // `&&` => `<<` `>>`
  show(a || b); // `||` => `<<` `>>`

  show(x && b); // A real is no integer.
  show(p && q); // Nor is a pointer.

  show(!a);    // Not binary.
  show(a & b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4, v + 6);
}
