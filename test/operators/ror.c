// A comparison becomes each other one.
//
// RUN: %{lists ror}
// RUN: %{runs ror}

#include <show.h>

void f(int a, int b, double x) {
  show(a < b);  // `<` => `>` (killed) `<=` (survived) `>=` `==` `!=`
  show(x == a); // `==` => `<` `>` `<=` `>=` `!=`

  show(a << b); // A shift.
  show(a = b);  // An assignment.
}

int main(void) { f(1, 2, 2.5); }
