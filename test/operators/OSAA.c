// A shift assignment becomes each arithmetic assignment.
//
// RUN: %{lists OSAA}
// RUN: %{runs OSAA}

#include <show.h>

struct {
  unsigned bits : 5;
} s = {9};

void f(int a, int b) {
  show(a <<= b); // `<<=` => `+=` `-=` `*=` `/=` `%=`
  show(a >>= b); // `>>=` => `+=` `-=` `*=` `/=` `%=`

  show(s.bits <<= b); // `<<=` => `+=` `-=` `*=` `/=` `%=`

  show(a << b); // No assignment.
  show(a >= b); // A comparison.
}

int main(void) { f(100, 3); }
