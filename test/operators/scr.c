// A constant becomes each scalar variable.
//
// RUN: %{lists scr}
// RUN: %{runs scr}

#include <show.h>

int total = 7;

void f(int n, double x, int *p) {
  show(5);     // `5` => `total` `n` `x`
  show(0.5);   // `0.5` => `total` `n` `x`
  show(n % 4); // `4` => `total` `n`

  p = 0;         // A null pointer,
  show(*"text"); // a string,
  switch (n) {
  case 1:;       // and a case value.
  }
}

int main(void) { f(9, 2.5, 0); }
