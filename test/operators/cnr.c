// An array becomes each other one of its element type and rank.
//
// RUN: %{lists cnr}
// RUN: %{runs cnr}

#include <show.h>

int table[2] = {1, 2};

void f(int *p) {
  int v[2] = {3, 4}, w[3] = {5, 6, 7};
  char text[] = "ab";
  show(v[1]);     // `v` => `table` `w`
  show(table[1]); // `table` => `v` `w`

  show(p[1]);    // A pointer.
  show(text[1]); // It is the only one of its type.
}

int main(void) { f(table); }
