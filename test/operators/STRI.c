// An if traps when its condition is true, and when it is false.
//
// RUN: %{lists STRI}
// RUN: %{runs STRI}

#include <show.h>

void f(int n, int *p, double x) {
  if (n > 0)  // `n > 0` => `trap_on_true(n > 0)` (killed)
              // `trap_on_false(n > 0)` (survived)
    show(n);
  if (p)      // `p` => `trap_on_true(p)` (survived)
              // `trap_on_false(p)` (killed)
    show(*p);
  else if (x) // `x` => `trap_on_true(x)` (killed)
              // `trap_on_false(x)` (survived)
    show(x);

  // The condition is evaluated once.
  if (n--) // `n--` => `trap_on_true(n--)` (killed)
           // `trap_on_false(n--)` (survived)
    show(n);

  while (n)        // A loop.
    n--;
  show(n ? 1 : 2); // No if.
}

int main(void) { f(3, 0, 0.5); }
