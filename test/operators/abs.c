// A number becomes its absolute value, the negation of that, and a trap on
// zero.
//
// RUN: %{lists abs}
// RUN: %{runs abs}

#include <show.h>

void f(int n, double x, unsigned u, int *p) {
  show(n);     // `n` => `abs(n)` (killed) `-abs(n)` (survived)
               // `trap_on_zero(n)` (survived)
  show(x * 2); // `x` => `abs(x)` (survived) `-abs(x)` `trap_on_zero(x)`
               // `x * 2` => `abs(x * 2)` `-abs(x * 2)` (killed)
               // `trap_on_zero(x * 2)`

  // An unsigned number has no sign to change.
  show(u); // `u` => `trap_on_zero(u)` (killed)

  // The number is evaluated once.
  show(*p++); // `*p++` => `abs(*p++)` (survived) `-abs(*p++)`
              // `trap_on_zero(*p++)` (survived)

  show(7);      // A constant,
  show(p != 0); // a truth value,
  n = 1;        // and a target.
}

int main(void) {
  int v[] = {4, 0};
  f(-3, 0.5, 0, v);
}
