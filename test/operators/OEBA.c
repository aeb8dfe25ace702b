// A plain assignment becomes each bitwise assignment.
//
// RUN: %{lists OEBA}
// RUN: %{runs OEBA}

#include <show.h>

typedef int *cursor;

struct {
  int n;
} s, t;

void f(int a, int b, double x, int *p, int *q) {
  show(a = b); // `=` => `&=` `|=` `^=`

  show(x = b);   // A real is no integer.
  show(a = x);   // Nor on the right.
  p = q;         // Pointers allow only =.
  p = (cursor)q; // A typedef does not hide one.
  s = t;         // Structures allow only =.

  int c = b;    // An initializer has no operator.
  show(c += b); // Not a plain assignment.
}

int main(void) {
  int v[] = {1, 2, 3, 4, 5, 6, 7, 8};
  f(100, 3, 2.5, v + 4, v + 6);
}
