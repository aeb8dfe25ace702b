// A constant becomes each other one of its function's pool.
//
// RUN: %{lists src}
// RUN: %{runs src}

#include <show.h>

void f(int n, int *p) {
  show(n + 2); // `2` => `5` `'a'`
  show(n * 5); // `5` => `2` `'a'`
  show('a');   // `'a'` => `2` `5`

  show(0.5); // It is the only real.
  p = 0;     // A null pointer is no constant.
}

int main(void) { f(3, 0); }
