// A goto goes to each other label of its function.
//
// RUN: %{lists glr}
// RUN: %{runs glr}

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

void alone(void) {
  goto end; // It is the only label here.
end:;
}

int main(void) {
  f();
  alone();
}
