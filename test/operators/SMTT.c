// A loop traps on starting its body a second time.
//
// RUN: %{lists SMTT}
// RUN: %{runs SMTT}

#include <show.h>

void f(int n) {
  while (n--) // `while ...` => `... if (trip > 1) __builtin_trap();` (killed)
    show(n);

  // The inner loop is entered twice, and its count starts again.
  for (int i = 0; i < 2; i++) // `for ...` => `... __builtin_trap();` (killed)
    do                        // `do` => `... __builtin_trap();` (survived)
      show(i);
    while (0);

again:
  if (++n < 3) // No loop statement.
    goto again;
}

int main(void) { f(2); }
