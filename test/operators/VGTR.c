// A structure reference becomes each global of the same structure.
//
// RUN: %{lists VGTR}
// RUN: %{runs VGTR}

#include <show.h>

typedef struct span {
  int lo, hi;
} span;

struct span origin = {1, 2};
span spare = {3, 4};
const struct span unit = {5, 6};
struct twin {
  int lo, hi;
} twin = {7, 8};
union word {
  int whole;
} one = {1}, two = {2};

void f(struct span s, struct span *p) {
  show(s.lo);      // `s` => `origin` `spare` `unit`
  show((*p).hi);   // `*p` => `origin` `spare` `unit`
  show(one.whole); // `one` => `two`

  // A const is never written to.
  origin.lo = 9; // `origin` => `spare`

  show(p->lo);   // A pointer.
  show(twin.lo); // The same fields make no same structure.
}

int main(void) {
  struct span s = {10, 11};
  f(s, &s);
}
