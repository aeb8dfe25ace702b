// An element becomes each other one of its function.
//
// RUN: %{lists aar}
// RUN: %{runs aar}

#include <show.h>

struct span {
  int lo, hi;
};

void f(int n, int *p, struct span s) {
  show(p[n]); // `p[n]` => `*p` `s.hi`
  show(*p);   // `*p` => `p[n]` `s.hi`
  show(s.hi); // `s.hi` => `p[n]` `*p`
  show(n);    // A variable is no element.
}

void uncopyable(int *p, const int *fixed) {
  show(*fixed); // `*fixed` => `*p`
  *p = 7;       // A const is never written to.
  {
    int v[] = {8};
    show(v[0]); // `v[0]` => `*fixed` `*p`
  }

  // An element with an effect is a site, but is not offered.
  show(*p++); // `*p++` => `*fixed` `*p`
}

int main(void) {
  int v[] = {1, 2};
  f(1, v, (struct span){3, 4});
  uncopyable(v, v + 1);
}
