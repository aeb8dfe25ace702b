// An array reference becomes each global array of its element type and rank.
//
// RUN: %{lists VGAR}
// RUN: %{runs VGAR}

#include <show.h>

typedef int pair[2];

int table[3] = {1, 2, 3};
pair ends = {4, 5};
int grid[2][2] = {{6, 7}, {8, 9}};
long wide[2] = {10, 11};
int *cursor = table;

void f(int given[], int *p) {
  int v[2] = {20, 21}, m[1][2] = {{22, 23}};
  show(v[1]);     // `v` => `table` `ends`
  show(table[1]); // `table` => `ends`
  show(given[1]); // `given` => `table` `ends`
  show(m[0][1]);  // `m` => `grid`, `m[0]` => `table` `ends`

  show(p[1]);     // A pointer.
  show(wide[1]);  // It is the only one of its type.
  show(sizeof v); // Not evaluated.
}

int main(void) { f(table, ends); }
