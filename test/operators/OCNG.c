// A condition is negated.
//
// RUN: %{lists OCNG}
// RUN: %{runs OCNG}

#include <show.h>

void f(int n, int *p) {
  if (n > 1)                  // `n > 1` => `!(n > 1)` (killed)
    show(n);
  while (p)                   // `p` => `!(p)` (killed)
    return;
  for (int i = 0; i < n; i++) // `i < n` => `!(i < n)`
    show(i);
  do
    show(n);
  while (--n);                // `--n` => `!(--n)`
  show(n ? 1 : 2);            // `n` => `!(n)`

  // A ?: within a condition is not negated apart.
  if (n ? 0 : 1) // `n ? 0 : 1` => `!(n ? 0 : 1)`
    show(n);

  for (;;)     // It has no condition.
    break;
  switch (n) { // A selector is none.
  case 0:
    show(n);
  }
}

int main(void) { f(2, 0); }
