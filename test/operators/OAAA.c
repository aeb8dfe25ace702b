// An arithmetic assignment becomes each other one.
//
// RUN: %{lists OAAA}
// RUN: %{runs OAAA}

#include <show.h>

void f(int a, int b, double x, int *p) {
  show(a += b); // `+=` => `-=` `*=` `/=` `%=`
  show(a -= b); // `-=` => `+=` `*=` `/=` `%=`
  show(a *= b); // `*=` => `+=` `-=` `/=` `%=`
  show(a /= b); // `/=` => `+=` `-=` `*=` `%=`
  show(a %= b); // `%=` => `+=` `-=` `*=` `/=`

  show(x *= b);    // `*=` => `+=` `-=` `/=`
  show(*(p += b)); // `+=` => `-=`

  show(a + b);  // No assignment.
  show(a |= b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4);
}
