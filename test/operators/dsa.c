// A number in a static initializer changes as under crp.
//
// RUN: %{lists dsa}
// RUN: %{runs dsa}

#include <show.h>

int total = 5;            // `5` => `6` (killed) `4` (killed)
double rate = 2.5;        // `2.5` => `2.75` `2.25`
int table[3] = {[1] = 7}; // `7` => `8` `6`

int zero;                 // It has no initializer.
const char *name = "fep"; // A string,
int *cursor = &total;     // an address,
int *nowhere = 0;         // and a null pointer.

void f(void) {
  static int calls = 10; // `10` => `11` (killed) `9` (killed)
  int automatic = 3;     // This is for crp.
  show(calls++ + automatic);
  show(*cursor + rate + table[1] + zero + *name + !nowhere);
}

int main(void) { f(); }
