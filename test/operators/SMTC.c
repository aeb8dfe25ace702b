// A loop skips its body from the third trip on.
//
// RUN: %{lists SMTC}
// RUN: %{runs SMTC}

#include <show.h>

void f(int n) {
  while (n--) // `while ...` => `... if (trip > 2) continue;` (killed)
    show(n);

  // Two trips are made in full, each time that a loop is entered.
  for (int i = 0; i < 2; i++) { // `for ...` => `... continue;` (survived)
    int j = 0;
    do                          // `do` => `... continue;` (survived)
      show(j);
    while (++j < 2);
  }

again:
  if (++n < 3) // No loop statement.
    goto again;
}

int main(void) { f(3); }
