// A scalar reference becomes each local scalar.
//
// RUN: %{lists VLSR}
// RUN: %{runs VLSR}

#include <show.h>

int total = 9; // A global is a site, but is not offered.

void scopes(int a, int *p) {
  show(total);       // `total` => `a`
  {
    static double x = 0.5;
    extern int total;
    show(a);         // `a` => `x`
    show(*p);        // `*p` => `a` `x`
    show(total % 4); // `total` => `a`
  }
  show(a);           // x has gone, and late is yet to come.
  enum { LOW, HIGH } late = HIGH;
  show(a);           // `a` => `late`
}

void bump(int *p) { show(++p[0]); } // No local is a scalar.

void qualifiers(int a, int b, const int fixed, register int fast) {
  // A const is never written to, and a register has no address.
  show(a = 9); // `a` => `b` `fast`
  bump(&a);    // `a` => `b`
}

int main(void) {
  int n = 6;
  scopes(2, &n);
  qualifiers(1, 2, 3, 4);
}
