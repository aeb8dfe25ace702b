// A continue goes on with each outer loop. The listing writes continue N for
// the Nth loop from the inside.
//
// RUN: %{lists SCRn}
// RUN: %{runs SCRn}

#include <show.h>

void f(int n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      show(j);
      do
        continue; // `continue;` => `continue 2;` (survived)
                  // `continue 3;` (killed)
      while (0);
    }

    for (int j = 0; j < n; j++)
      switch (j) {
      case 0:
        continue; // The count of loops stops at a switch.
      }
    continue;     // There is no outer loop.
  }
}

int main(void) { f(2); }
