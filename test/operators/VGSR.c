// A scalar reference becomes each global scalar.
//
// RUN: %{lists VGSR}
// RUN: %{runs VGSR}

#include <show.h>

typedef int *cursor;

int total = 7;
double rate = 0.5;
const int limit = 2;

// These are never offered.
int table[3] = {4, 5, 6};
cursor at = table;
extern int elsewhere;

void f(int n, int *p) {
  show(n);     // `n` => `total` `rate` `limit`
  show(*p);    // `*p` => `total` `rate` `limit`
  show(total); // `total` => `rate` `limit`

  // % and a selector need integers, and a const is never written to.
  show(n % 4);    // `n` => `total` `limit`
  switch (n) {}   // `n` => `total` `limit`
  show(n = 9);    // `n` => `total` `rate`
  show(sizeof n); // Not evaluated.
}

void hide(int total) {
  int rate = 1;
  show(rate); // `rate` => `limit`
}

int below; // It is declared after the functions.

int main(void) {
  f(1, at);
  hide(3);
}
