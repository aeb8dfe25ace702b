// A loop's closing brace moves up or down by one statement.
//
// RUN: %{lists SMVB}
// RUN: %{runs SMVB}

#include <show.h>

void f(int n) {
  for (int i = 0; i < 2; i++) {
    n++; // `n++; }` => `} n++;` (killed)
  }      // `} show(n);` => `show(n); }` (killed)
  show(n);

  for (int i = 0; i < 2; i++) {
    show(i);         // Outside, there is no i.
  }
  int twice = 2 * n; // A declaration never moves.

  for (int i = 0; i < 2; i++) {
    int n = i;
  }
  show(n); // Inside, n is another variable.

  while (n--) {
    if (n) // Only expression statements and empty ones move.
      show(n);
  }
  if (twice)
    show(twice);

  while (twice--) // It has no braces.
    show(twice);
  show(n);
}

int main(void) { f(1); }
