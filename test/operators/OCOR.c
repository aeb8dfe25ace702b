// A cast to a basic type becomes one to each of nine.
//
// RUN: %{lists OCOR}
// RUN: %{runs OCOR}

#include <show.h>

typedef int number;

void f(int n, double x, void *p) {
  show((int)x); // `int` => `char` `unsigned char` `short` `unsigned`
                // `long` `unsigned long` `float` (killed) `double`

  // The spelling counts, so long is among these.
  show((long int)n); // `long int` => `char` (killed) `unsigned char` `short`
                     // `int` `unsigned` `long` (survived) `unsigned long`
                     // `float` `double`

  // % needs integers.
  show((short)n % 7); // `short` => `char` `unsigned char` `int` `unsigned`
                      // `long` `unsigned long`

  show((number)x);    // A typedef,
  show((long long)x); // a longer type,
  show(*(int *)p);    // a pointer
  (void)n;            // and void are none of the nine.
}

int main(void) {
  int n = 1;
  f(300, 2.5, &n);
}
