// An operator is deleted, with one of its operands if it has two.
//
// RUN: %{lists OODL}
// RUN: %{runs OODL}

#include <show.h>

void f(int a, int b, int *p) {
  show(a + b);    // `a + b` => `a` `b`
  show(a & b);    // `a & b` => `a` `b`
  show(a || b);   // `a || b` => `a` `b`
  show(a < b);    // `a < b` => `a` `b`
  show(a << b);   // `a << b` => `a` `b`
  show(*(p + 1)); // `p + 1` => `p`

  show(+a);     // `+a` => `a` (survived)
  show(-a);     // `-a` => `a`
  show(!a);     // `!a` => `a`
  show(~a);     // `~a` => `a`
  show(++a);    // `++a` => `a`
  show(--a);    // `--a` => `a`
  show(a *= b); // `*=` => `=`

  show(!p);    // A pointer is no argument for show.
  show(a++);   // Postfix operators stay,
  show(*&a);   // as do * and &,
  show(a = b); // and a plain assignment.
}

int main(void) {
  int v[] = {1, 2};
  f(12, 5, v);
}
