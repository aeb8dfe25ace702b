// A break leaves each outer loop. The listing writes break N for N loops.
//
// RUN: %{lists SBRn}
// RUN: %{runs SBRn}

#include <show.h>

void f(int n) {
  for (int i = 0; i < n; i++) {
    show(i);
    do {
      while (1)
        break; // `break;` => `break 2;` (survived) `break 3;` (killed)
    } while (0);

    switch (i) {
    case 0:
      while (1)
        break; // The count of loops stops at a switch.
      break;   // It leaves no loop.
    }
    if (i == 2)
      break;   // There is no outer loop.
  }
  show(n);
}

int main(void) { f(4); }
