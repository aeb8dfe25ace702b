// ! is put on each operand of && or ||, and on the whole.
//
// RUN: %{lists OLNG}
// RUN: %{runs OLNG}

#include <show.h>

void f(int a, int b, int *p) {
  show(a && b);     // `a` => `!(a)`, `b` => `!(b)`, `a && b` => `!(a && b)`
  show(p || a < b); // `p` => `!(p)` (killed), `a < b` => `!(a < b)`
                    // `p || a < b` => `!(p || a < b)` (killed)

  show(a & b);          // Bitwise.
  show(!a);             // Not binary.
  show(sizeof(a && b)); // Not evaluated.
}

int main(void) { f(2, 1, 0); }
