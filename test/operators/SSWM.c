// A switch traps when it jumps to a case.
//
// RUN: %{lists SSWM}
// RUN: %{runs SSWM}

#include <show.h>

void f(int n) {
  // The selector is evaluated once, and falling through is no jump.
  switch (n++) {
  case 1:  // `case 1:` => `case 1: trap_on_jump();` (killed)
    show(n);
  case 2:  // `case 2:` => `case 2: trap_on_jump();` (survived)
    show(n);
  default: // `default:` => `default: trap_on_jump();` (survived)
    show(n);
  }

  switch (n) {
  default: // `default:` => `default: trap_on_jump();` (killed)
    show(n);
  case 3:  // `case 3:` => `case 3: trap_on_jump();` (survived)
    show(n);
  }

  switch (n) {  // A default that is not written has no mutant.
  case 0 ... 4: // `case 0 ... 4:` => `... trap_on_jump();` (killed)
  plain:        // Nor has a plain label.
    show(n);
  }
}

int main(void) { f(1); }
