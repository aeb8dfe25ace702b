// A loop's closing brace moves up or down by one statement.
//
// RUN: %{lists der}
// RUN: %{runs der}

#include <show.h>

void f(int n, int sum) {
  while (n--) {
    sum++; // `sum++; }` => `} sum++;` (killed)
  }        // `} show(sum);` => `show(sum); }` (killed)
  show(sum);

  for (int i = 0; i < 2; i++) {
    show(i); // Outside, there is no i.
  }
  return;    // Only expression statements and empty ones move.
}

int main(void) { f(2, 0); }
