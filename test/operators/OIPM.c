// A postfix ++ or -- under * goes to what is pointed to.
//
// RUN: %{lists OIPM}
// RUN: %{runs OIPM}

#include <show.h>

void f(int *p, int **pp, const int *fixed) {
  show(*p++); // `*p++` => `(*p)++` `++(*p)`
  show(*p--); // `*p--` => `(*p)--` `--(*p)`
  show(*p);

  show(*++p);     // Prefix.
  show((*p)++);   // It is there already.
  show(*fixed++); // A const is never written to.
  *p++ = 0;       // (*p)++ cannot be assigned to.

  show(**pp++); // `*pp++` => `(*pp)++` `++(*pp)`
                // `**pp++` => `(**pp)++` `++(**pp)`
}

int main(void) {
  int v[] = {10, 20, 30, 40}, *rows[] = {v + 2};
  f(v, rows, v);
}
