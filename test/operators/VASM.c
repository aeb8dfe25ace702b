// The subscripts of an element rotate.
//
// RUN: %{lists VASM}
// RUN: %{runs VASM}

#include <show.h>

int m[2][2] = {{1, 2}, {3, 4}};
int cube[2][2][2] = {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}};

void f(int i, int j, int *p) {
  show(m[i][j]);       // `m[i][j]` => `m[j][i]` (killed)
  show(cube[i][j][0]); // `cube[i][j][0]` => `cube[j][0][i]` `cube[0][i][j]`
  m[0][j] = 9;         // `m[0][j]` => `m[j][0]` (killed)

  show(p[j]);    // A single subscript.
  show(p[p[i]]); // Two single ones.
}

int main(void) { f(0, 1, m[0]); }
