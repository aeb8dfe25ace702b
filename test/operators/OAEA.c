// An arithmetic assignment becomes =.
//
// RUN: %{lists OAEA}
// RUN: %{runs OAEA}

#include <show.h>

void f(int a, int b, double x, int *p) {
  show(a += b); // `+=` => `=`
  show(a -= b); // `-=` => `=`
  show(a *= b); // `*=` => `=`
  show(a /= b); // `/=` => `=`
  show(a %= b); // `%=` => `=`

  show(x *= b);    // `*=` => `=`
  show(*(p += b)); // An integer is no pointer.

  show(a + b);  // No assignment.
  show(a |= b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4);
}
