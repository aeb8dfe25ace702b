// A bitwise operator becomes each logical operator.
//
// RUN: %{lists OBLN}
// RUN: %{runs OBLN}

#include <show.h>

void f(int a, int b) {
  show(a & b); // `&` => `&&` `||`
  show(a | b); // `|` => `&&` `||`
  show(a ^ b); // `^` => `&&` `||`

  show(*&a);    // Not binary.
  show(a && b); // Logical.
  show(a |= b); // An assignment.
}

int main(void) { f(100, 3); }
