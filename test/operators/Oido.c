// ++ and -- change direction, and change sides where that can matter.
//
// RUN: %{lists Oido}
// RUN: %{runs Oido}

#include <show.h>

void f(int n, double x, int *p) {
  show(n++);  // `++` => `--`, `n++` => `++n`
  show(--x);  // `--` => `++`, `--x` => `x--`
  show(*p++); // `++` => `--` (killed), `p++` => `++p` (killed)

  // The side of a whole expression stays.
  n--; // `--` => `++`
  ++x; // `++` => `--`

  show(n + x + *p);
  show(- -n);   // Two negations.
  show(n += 1); // An assignment.
}

int main(void) {
  int v[] = {1, 2, 3};
  f(5, 2.5, v + 1);
}
