// The operands of a comma list rotate.
//
// RUN: %{lists SSOM}
// RUN: %{runs SSOM}

#include <show.h>

int add(int a, int b) { return a + b; }

void f(int a, int b, int c, int *p) {
  a++, b = a;      // `a++, b = a` => `b = a, a++` (killed)
  show((a, b, c)); // `a, b, c` => `b, c, a` `c, a, b`

  show((p++, b));   // A pointer is no argument for show.
  show(add(a, b));  // These commas are no operators,
  int v[] = {a, b}; // and nor are these.
}

int main(void) {
  int n = 0;
  f(1, 5, 7, &n);
}
