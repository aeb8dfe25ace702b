// A do-while loop becomes a while loop.
//
// RUN: %{lists SDWD}
// RUN: %{runs SDWD}

#include <show.h>

void f(int n) {
  do { // `do ...` => `while (n > 0) {...}` (survived)
    if (n-- == 1)
      continue;
    show(n);
  } while (n > 0);
  do   // `do ...` => `while (n > 0) show(n--);` (killed)
    show(n--);
  while (n > 0);

  while (n > 0)  // It is one already.
    show(n--);
  for (; n > 0;) // Not a do-while loop.
    show(n--);
}

int main(void) { f(3); }
