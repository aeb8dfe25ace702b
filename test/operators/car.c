// An element becomes each constant of its function, and each required one.
//
// RUN: %{lists car}
// RUN: %{runs car}

#include <show.h>

void f(int n, int *p, unsigned *u) {
  show(p[2]); // `p[2]` => `2` `0` `1` `-1` `0x7fffffff` `0x80000000`
  show(*u);   // `*u` => `2` `0` `1` `0xffffffff`

  show(n); // A variable is no element.
  *p = n;  // A target is not read.
}

int main(void) {
  int v[] = {4, 5, 6};
  unsigned u = 7;
  f(3, v, &u);
}
