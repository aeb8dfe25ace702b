// ~ is put on each operand of a bitwise operator, and on the whole.
//
// RUN: %{lists OBNG}
// RUN: %{runs OBNG}

#include <show.h>

void f(int a, int b) {
  show(a & b);     // `a` => `~(a)`, `b` => `~(b)`, `a & b` => `~(a & b)`
  show(a | 1);     // `a` => `~(a)`, `1` => `~(1)`, `a | 1` => `~(a | 1)`
  show(a ^ b + 1); // `a` => `~(a)`, `b + 1` => `~(b + 1)`
                   // `a ^ b + 1` => `~(a ^ b + 1)`

  show(a && b); // Logical.
  show(a << b); // A shift.
  show(a &= b); // An assignment.
}

int main(void) { f(12, 5); }
