// A statement becomes each return of its function.
//
// RUN: %{lists SRSR}
// RUN: %{runs SRSR}

#include <show.h>

// The two returns of 0 are one, and no return replaces itself.
int pick(int n) {    // `{...}` => `{ return 0; }`
  if (n > 9)         // `if ...` => `return 0;`
    return 0;
  int twice = 2 * n; // A declaration is no statement.
  if (n)             // `if ...` => `return 0;` `return twice;` (survived)
    return twice;    // `return twice;` => `return 0;` (killed)
  return 0;          // `return 0;` => `return twice;` (uncovered)
}

int hide(int n) { // `{...}` => `{ return n; }`
  {               // `{...}` => `{ return n; }`
    int n = 7;
    show(n);      // This n is not the one that is returned.
  }
  return n;
}

void no_return(int n) { // `{...}` => `{ return; }`
  show(n);              // `show(n);` => `return;` (killed)
}

int main(void) {
  show(pick(3));
  show(hide(1));
  no_return(2);
}
