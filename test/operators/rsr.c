// A statement becomes each return of its function.
//
// RUN: %{lists rsr}
// RUN: %{runs rsr}

#include <show.h>

int f(int n) {       // `{...}` => `{ return 0; }` `{ return n; }`
  int twice = 2 * n; // A declaration is no statement.
  show(twice);       // `show(twice);` => `return 0;` `return n;` (killed)
  if (n > 9)         // `if ...` => `return 0;` `return n;` (survived)
    return 0;        // `return 0;` => `return n;`
  return n;          // `return n;` => `return 0;`
}

int main(void) { show(f(3)); }
