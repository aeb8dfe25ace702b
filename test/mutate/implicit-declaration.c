/* A function is left out, and named, if deleting a call would undeclare a name.

RUN: %{scratch}
RUN: fep run %s %{one-test} -- -std=c89 | FileCheck %s && %{verified}
CHECK: function 'main' takes the address of a function that has no declaration
*/

int main(void) {
  int (*chosen)();
  twice(2);
  chosen = twice;
  return chosen(1);
}

int twice(int n) { return n + n; }
