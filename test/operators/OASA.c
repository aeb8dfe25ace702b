// An arithmetic assignment becomes each shift assignment.
//
// RUN: %{lists OASA}
// RUN: %{runs OASA}

#include <show.h>

void f(int a, int b, double x, int *p) {
  show(a += b); // `+=` => `<<=` `>>=`
  show(a -= b); // `-=` => `<<=` `>>=`
  show(a *= b); // `*=` => `<<=` `>>=`
  show(a /= b); // `/=` => `<<=` `>>=`
  show(a %= b); // `%=` => `<<=` `>>=`

  show(x *= b);    // A real is no integer.
  show(*(p += b)); // Nor is a pointer.

  show(a + b);  // No assignment.
  show(a |= b); // Bitwise.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4);
}
