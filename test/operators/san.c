// A statement becomes a trap.
//
// RUN: %{lists san}
// RUN: %{runs san}

#include <show.h>

void f(int n) {      // `{...}` => `{ __builtin_trap(); }` (killed)
  int twice = 2 * n; // A declaration is no statement.
  if (n < 0)         // `if ...` => `__builtin_trap();` (killed)
    return;          // `return;` => `__builtin_trap();` (uncovered)
  show(twice);       // `show(twice);` => `__builtin_trap();` (killed)
}

int main(void) { f(3); }
