// A constant becomes each other one of its function's pool.
//
// RUN: %{lists Cccr}
// RUN: %{runs Cccr}

#include <show.h>

// Integers and characters share a pool, reals have their own, and a minus sign
// is no part of a constant.
void kinds(void) {
  show(-2);  // `2` => `'a'`
  show('a'); // `'a'` => `2`
  show(2);   // `2` => `'a'`
  show(0.5); // `0.5` => `1e3`
  show(1e3); // `1e3` => `0.5`
}

void spellings(void) {
  show(3);   // `3` => `0x3` (survived) `3L`
  show(0x3); // `0x3` => `3` `3L`
  show(3L);  // `3L` => `3` `0x3`
}

enum { LOW = 1, HIGH = 5, MAX = 5 };

// Enumerators of one value are one member.
void enumerators(void) {
  show(LOW);  // `LOW` => `HIGH`
  show(HIGH); // `HIGH` => `LOW`
  show(MAX);  // `MAX` => `LOW`
}

void left_out(int n, int *p) {
  int first = 4; // `4` => `6`
  show(6);       // `6` => `4`

  // None of these is a site, or in the pool.
  static int once = 7;
  int v[8];
  p = 0;
  show(*"text");
  switch (n) {
  case 9:;
  }
}

int main(void) {
  kinds();
  spellings();
  enumerators();
  left_out(1, 0);
}
