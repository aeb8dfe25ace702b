// An integer constant changes by one, and a real one by a tenth.
//
// RUN: %{lists crp}
// RUN: %{runs crp}

#include <show.h>

#define SIZE 4

enum { LIMIT = 9 };

void f(int n, int *p) {
  show(5);     // `5` => `6` `4`
  show(0);     // `0` => `1` `-1`
  show('a');   // `'a'` => `98` `96`
  show(LIMIT); // `LIMIT` => `10` `8`
  show(SIZE);  // `SIZE` => `5` `3`
  show(2.5);   // `2.5` => `2.75` `2.25`
  show(0.0);   // `0.0` => `0.01` `-0.01`

  // The type must hold the value.
  show(0u);         // `0u` => `1u`
  show(2147483647); // `2147483647` => `2147483646`

  // An automatic initializer is mutated, but not its designator or length.
  int v[3] = {[1] = 7}; // `7` => `8` `6`

  static int once = 7; // This is for dsa.
  p = 0;               // A null pointer,
  show(*"text");       // a string,
  switch (n) {
  case 1:;             // and a case value.
  }
}

int main(void) { f(1, 0); }
