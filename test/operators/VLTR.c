// A structure reference becomes each local of the same structure.
//
// RUN: %{lists VLTR}
// RUN: %{runs VLTR}

#include <show.h>

struct span {
  int lo, hi;
} origin = {1, 2}; // A global is a site, but is not offered.

void print(struct span *p) { show(p->lo); }

void f(struct span s, const struct span fixed) {
  register struct span fast = {3, 4};
  struct {
    int lo, hi;
  } twin = {5, 6};

  show(s.lo);      // `s` => `fixed` `fast`
  show(origin.hi); // `origin` => `s` `fixed` `fast`

  // A const is never written to.
  s.lo = 9; // `s` => `fast`

  print(&s);     // A register has no address, and no qualifier is dropped.
  show(twin.lo); // The same fields make no same structure.
}

int main(void) { f((struct span){7, 8}, origin); }
