// An arithmetic operator becomes each other one.
//
// RUN: %{lists OAAN}
// RUN: %{runs OAAN}

#include <assert.h>
#include <show.h>

#define TWICE(n) ((n) * 2)

void f(int a, int b, double x, int *p, int *q) {
  show(a + b); // `+` => `-` `*` `/` `%`
  show(a - b); // `-` => `+` `*` `/` `%`
  show(a * b); // `*` => `+` `-` `/` `%`
  show(a / b); // `/` => `+` `-` `*` `%`
  show(a % b); // `%` => `+` `-` `*` `/`

  show(x * b);    // `*` => `+` `-` `/`
  show(q - p);    // Pointers can only be subtracted.
  show(*(p + b)); // `+` => `-`
  show(*(b + p)); // No pointer is taken from an integer.

  show(-a);     // Not binary.
  show(a += b); // An assignment.
}

void places(int n) {
  int next = n + 1; // `+` => `-` `*` `/` `%`
  show(TWICE(n));   // `*` => `+` `-` `/` `%`

  // A system macro's argument is one site, and its body has none.
  assert(n + 1); // `+` => `-` `*` `/` `%`

  // Only the chosen branch is evaluated.
  show(_Generic(n - 1, int: n + 2, default: n * 3)); // `+` => `-` `*` `/` `%`
}

// Nothing here is mutated.
void never(int n) {
  static int once = 1 + 2;
  int fixed[1 + 2] = {[1 + 1] = 0}, variable[n + 1];
  struct {
    int bits : 1 + 2;
  } s;
  _Static_assert(1 + 2, "three");
  typeof(n + 1) size = sizeof(n + 1);
  switch (n) {
  case 1 + 2:;
  }
}

int main(void) {
  places(5);
  never(5);
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4, v + 6);
}
