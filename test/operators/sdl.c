// A statement is deleted.
//
// RUN: %{lists sdl}
// RUN: %{runs sdl}

#include <show.h>

void f(int n) {      // `{...}` => `{}` (killed)
  int twice = 2 * n; // A declaration is no statement.
  if (n < 0)         // `if ...` => `;` (survived)
    return;          // `return;` => `;` (uncovered)
  show(twice);       // `show(twice);` => `;` (killed)
  ;                  // It is empty already.
}

int main(void) { f(3); }
