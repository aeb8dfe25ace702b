// A constant or a string is deleted with its operator.
//
// RUN: %{lists CCDL}
// RUN: %{runs CCDL}

#include <show.h>

enum { LIMIT = 9 };

void f(int a, int b, const char *text) {
  show(a - 2);       // `a - 2` => `a`
  show(1.5 * a);     // `1.5 * a` => `a`
  show(a < LIMIT);   // `a < LIMIT` => `a`
  show('a' | 4);     // `'a' | 4` => `'a'` `4`
  show(a && "yes");  // `a && "yes"` => `a`
  show(*(text + 1)); // `text + 1` => `text`

  show(*("abc" + b)); // What is left would be no pointer.
  show(a - b);        // Variables are no constants.
  show(a += 2);       // An assignment.
}

int main(void) { f(12, 1, "xyz"); }
