// A loop's break becomes continue.
//
// RUN: %{lists SBRC}
// RUN: %{runs SBRC}

#include <show.h>

void f(int n) {
  for (int i = 0; i < n; i++) {
    switch (i) {
    case 0:
      break;   // It leaves the switch, not the loop.
    default:
      while (n--)
        break; // `break;` => `continue;` (killed)
    }
    show(n);
    if (i == 1)
      break;   // `break;` => `continue;` (killed)
  }
  do
    break;     // `break;` => `continue;` (survived)
  while (0);
}

int main(void) { f(5); }
