// A shift becomes each bitwise operator.
//
// RUN: %{lists OSBN}
// RUN: %{runs OSBN}

#include <show.h>

void f(int a, int b) {
  show(a << b); // `<<` => `&` `|` `^`
  show(a >> b); // `>>` => `&` `|` `^`
  show(5 << b); // `<<` => `&` `|` `^`

  show(a < b);   // A comparison.
  show(a <<= b); // An assignment.
}

int main(void) { f(100, 3); }
