// A statement becomes a trap.
//
// RUN: %{lists STRP}
// RUN: %{runs STRP}

#include <show.h>

void f(int n) {  // `{...}` => `{ __builtin_trap(); }` (killed)
  int sum = 0;   // A declaration is no statement.
  for (; n; n--) // `for ...` => `__builtin_trap();`
    sum += n;    // `sum += n;` => `__builtin_trap();` (killed)
  if (sum < 0)   // `if ...` => `__builtin_trap();` (killed)
    ;            // `;` => `__builtin_trap();`
  switch (sum) { // `switch ...` => `__builtin_trap();`
  case 6:        // Nor is a label, or a switch's own braces.
    break;       // `break;` => `__builtin_trap();` (killed)
  }
  int next = ({  // A statement expression keeps its value.
    show(sum);   // `show(sum);` => `__builtin_trap();`
    sum + 1;
  });
  return;        // `return;` => `__builtin_trap();` (killed)
}

int main(void) { f(3); }
