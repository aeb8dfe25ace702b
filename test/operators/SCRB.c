// A continue becomes break.
//
// RUN: %{lists SCRB}
// RUN: %{runs SCRB}

#include <show.h>

void f(int n) {
  for (int i = 0; i < n; i++) {
    if (i == 0)
      continue; // `continue;` => `break;` (killed)
    switch (i) {
    case 1:
      continue; // `continue;` => `break;` (killed)
    case 2:
      break;    // Not a continue.
    }
    show(i);
  }
  do
    continue;   // `continue;` => `break;` (survived)
  while (0);
}

int main(void) { f(4); }
