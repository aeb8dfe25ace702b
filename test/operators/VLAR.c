// An array reference becomes each local array of its element type and rank.
//
// RUN: %{lists VLAR}
// RUN: %{runs VLAR}

#include <show.h>

int table[2] = {1, 2}; // A global is a site, but is not offered.

void f(int given[], int *p) {
  int v[2] = {3, 4}, w[3] = {5, 6, 7};
  char text[] = "ab";
  show(v[1]);     // `v` => `given` `w`
  show(table[1]); // `table` => `given` `v` `w`

  show(p[1]);    // A pointer.
  show(text[1]); // It is the only one of its type.
}

void qualifiers(void) {
  int open[1] = {8};
  const int fixed[1] = {9};
  open[0] = 0; // A const is never written to.
}

int main(void) {
  f(table, table);
  qualifiers();
}
