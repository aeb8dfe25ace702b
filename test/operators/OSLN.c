// A shift becomes each logical operator.
//
// RUN: %{lists OSLN}
// RUN: %{runs OSLN}

#include <show.h>

void f(int a, int b) {
  show(a << b); // `<<` => `&&` `||`
  show(a >> b); // `>>` => `&&` `||`
  show(5 << b); // `<<` => `&&` `||`

  show(a < b);   // A comparison.
  show(a <<= b); // An assignment.
}

int main(void) { f(100, 3); }
