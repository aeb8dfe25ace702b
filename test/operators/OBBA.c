// A bitwise assignment becomes each other one.
//
// RUN: %{lists OBBA}
// RUN: %{runs OBBA}

#include <show.h>

void f(int a, int b, int *p) {
  show(a |= b); // `|=` => `&=` `^=`
  show(a ^= b); // `^=` => `&=` `|=`
  show(a &= b); // `&=` => `|=` `^=`

  show(*p++ |= b); // `|=` => `&=` `^=`
  show(*p);        // The target was evaluated once.

  show(a & b);  // No assignment.
  show(a += b); // Arithmetic.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, v + 4);
}
