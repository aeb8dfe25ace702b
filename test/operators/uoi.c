// A unary operator is inserted.
//
// RUN: %{lists uoi}
// RUN: %{runs uoi}

#include <show.h>

void f(int n, int *p, int *q) {
  show(n);        // `n` => `-(n)` `n + 1` `n - 1`
  show(7);        // `7` => `-(7)`
  if (p)          // `p` => `!(p)`
    show(p && q); // `p` => `!(p)`, `q` => `!(q)`, `p && q` => `!(p && q)`
  show(n & 6);    // `n` => `~(n)` `-(n)` `n + 1` `n - 1`, `6` => `~(6)` `-(6)`
                  // `n & 6` => `~(n & 6)` `-(n & 6)`
                  // `(n & 6) + 1` `(n & 6) - 1`

  n++;   // A target is not read, and this value is not used.
  q = p; // A pointer is no number.
}

int main(void) {
  int n = 1;
  f(3, &n, 0);
}
