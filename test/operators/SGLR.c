// A goto goes to each other label of its function.
//
// RUN: %{lists SGLR}
// RUN: %{runs SGLR}

#include <show.h>

void f(void) {
  goto two; // `goto two;` => `goto one;` (killed) `goto three;` (killed)
one:
  show(1);
two:
  show(2);
three:
  show(3);
}

void closed(int n) {
  goto end; // No jump may enter the scope of an array of variable length,
  {         // or a statement expression.
    int v[n];
  array:
    show(sizeof v);
  }
  show(({
  value:
    n;
  }));
end:
  show(n);
}

int main(void) {
  f();
  closed(2);
}
