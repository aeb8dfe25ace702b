// An arithmetic operator or assignment becomes each other one.
//
// RUN: %{lists aor}
// RUN: %{runs aor}

#include <show.h>

void f(int a, int b, double x, int *p) {
  show(a + b);    // `+` => `-` `*` `/` `%`
  show(a *= b);   // `*=` => `+=` `-=` `/=` `%=`
  show(x / b);    // `/` => `+` `-` `*`
  show(*(p + 1)); // `+` => `-`

  show(-a);    // Not binary.
  show(a & b); // Bitwise.
  show(a = b); // A plain assignment.
}

int main(void) {
  int v[] = {1, 2, 3};
  f(100, 3, 2.5, v + 1);
}
