// && becomes ||, and the reverse.
//
// RUN: %{lists lcr}
// RUN: %{runs lcr}

#include <show.h>

void f(int yes, int no) {
  show(yes && no); // `&&` => `||` (killed)
  show(yes || no); // `||` => `&&` (killed)

  // The grouping stays, as in (yes || no) && no.
  show(yes && no && no); // `&&` => `||` (survived) `||` (survived)

  show(yes & no); // Bitwise.
  show(!yes);     // Not binary.
}

int main(void) { f(1, 0); }
