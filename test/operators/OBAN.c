// A bitwise operator becomes each arithmetic operator.
//
// RUN: %{lists OBAN}
// RUN: %{runs OBAN}

#include <show.h>

void f(int a, int b) {
  show(a & b); // `&` => `+` `-` `*` `/` `%`
  show(a | b); // `|` => `+` `-` `*` `/` `%`
  show(a ^ b); // `^` => `+` `-` `*` `/` `%`

  show(*&a);    // Not binary.
  show(a && b); // Logical.
  show(a |= b); // An assignment.
}

int main(void) { f(100, 3); }
