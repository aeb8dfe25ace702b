// A pointer reference becomes each global pointer of its type.
//
// RUN: %{lists VGPR}
// RUN: %{runs VGPR}

#include <show.h>

typedef int *cursor;

int table[3] = {1, 2, 3};
int *first = table;
cursor second = table + 1;
int *const pinned = table + 2;
const char *name = "fep";

void f(int *p, int **pp) {
  show(*p);     // `p` => `first` `second` `pinned`
  show(*first); // `first` => `second` `pinned`
  show(**pp);   // `*pp` => `first` `second` `pinned`

  // A const is never written to, and a null pointer may be assigned.
  p = 0; // `p` => `first` `second`

  show(*name);  // It is the only one of its type.
  show(*table); // An array.
}

void hide(int *first, int *second) {
  show(*first); // `first` => `pinned`
}

int main(void) {
  int n = 9, *p = &n;
  f(p, &p);
  hide(p, p);
}
