// A while loop becomes a do-while loop.
//
// RUN: %{lists SWDD}
// RUN: %{runs SWDD}

#include <show.h>

void f(int n) {
  while (n > 0) { // `while (n > 0)` => `do ... while (n > 0);` (survived)
    if (n-- == 1)
      continue;
    show(n);
  }
  while (n > 0)   // `while (n > 0)` => `do ... while (n > 0);` (killed)
    show(n--);

  for (; n > 0;) // Not a while loop.
    show(n--);
  do             // It is one already.
    show(n--);
  while (n > 0);
}

int main(void) { f(3); }
