// A reference is deleted with its operator.
//
// RUN: %{lists VVDL}
// RUN: %{runs VVDL}

#include <show.h>

struct span {
  int lo, hi;
};

void f(int a, int b, int *p, struct span s) {
  show(a - b);       // `a - b` => `a` `b`
  show(a << 2);      // `a << 2` => `2`
  show(1 | *p);      // `1 | *p` => `1`
  show(p[1] < s.hi); // `p[1] < s.hi` => `p[1]` `s.hi`
  show(-a && b);     // `-a && b` => `-a`
  show(*(p + b));    // `p + b` => `p`

  show(2 * 3);  // Constants are no references.
  show(a += b); // An assignment.
}

int main(void) {
  int v[] = {4, 6};
  f(12, 1, v, (struct span){2, 8});
}
