// A scalar variable becomes each constant of its function, and each required
// one.
//
// RUN: %{lists csr}
// RUN: %{runs csr}

#include <show.h>

void f(int n, unsigned u, int *p) {
  show(n + 2); // `n` => `2` `0` `1` `-1` `0x7fffffff` `0x80000000`
  show(u);     // `u` => `2` `0` `1` `0xffffffff`

  show(*p); // An element is no variable.
  n++;      // An operand of ++ stays.
}

int main(void) {
  int n = 4;
  f(3, 7, &n);
}
