// A scalar reference traps when negative, when zero and when positive.
//
// RUN: %{lists VDTR}
// RUN: %{runs VDTR}

#include <show.h>

void f(int n, double x, unsigned u, _Bool yes, volatile int *p) {
  show(n); // `n` => `trap_on_negative(n)` (killed)
           // `trap_on_zero(n)` (survived) `trap_on_positive(n)` (survived)
  show(x); // `x` => `trap_on_negative(x)` (survived)
           // `trap_on_zero(x)` (survived) `trap_on_positive(x)` (killed)

  // These are never negative.
  show(u);   // `u` => `trap_on_zero(u)` (killed) `trap_on_positive(u)`
  show(yes); // `yes` => `trap_on_zero(yes)` `trap_on_positive(yes)` (killed)

  // The reference is evaluated once.
  show(*p++); // `*p++` => `trap_on_negative(*p++)` (survived)
              // `trap_on_zero(*p++)` (survived) `trap_on_positive(*p++)`

  n = 1;  // A target,
  n++;    // an operand of ++
  p = &n; // and one of & are not read; a pointer is no scalar.
}

int main(void) {
  int v[] = {4, 0};
  f(-3, 0.5, 0, 1, v);
}
