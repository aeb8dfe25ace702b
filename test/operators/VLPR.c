// A pointer reference becomes each local pointer of its type.
//
// RUN: %{lists VLPR}
// RUN: %{runs VLPR}

#include <show.h>

typedef int number;

int n = 1, *cursor = &n; // A global is a site, but is not offered.

void f(int *p, number *q, long *wide, int given[]) {
  show(*p);      // `p` => `q`
  show(*cursor); // `cursor` => `p` `q`
  show(q == 0);  // `q` => `p`

  show(*wide);  // It is the only one of its type.
  show(*given); // A parameter with brackets is an array.
}

void bump(int *p) { ++*p; }

void qualifiers(int *open, const int *fixed) {
  *open = 5;  // A const is never written to,
  bump(open); // and no qualifier is dropped.
}

int main(void) {
  int v[] = {2, 3, 4};
  long wide = 5;
  f(v, v + 1, &wide, v + 2);
  qualifiers(v, v + 1);
}
