// A scalar variable becomes each element of its function.
//
// RUN: %{lists asr}
// RUN: %{runs asr}

#include <show.h>

struct span {
  int lo, hi;
};

void f(int n, int *p, const double *x, struct span s) {
  show(p[1] + *x + s.hi); // Elements and pointers are no sites.
  show(n);                // `n` => `p[1]` `*x` `s.hi`

  // % needs integers, and a const is never written to.
  show(n % 4); // `n` => `p[1]` `s.hi`
  show(n++);   // `n` => `p[1]` `s.hi`

  {
    int *p = 0; // Here p[1] would be another element.
    show(n);    // `n` => `*x` `s.hi`
  }
}

int main(void) {
  int v[] = {1, 2};
  double x = 2.5;
  f(7, v, &x, (struct span){3, 4});
}
