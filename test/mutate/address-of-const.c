// What is given an address may write there, so no `const` variable takes the
// place of one that can change.
//
// RUN: fep-mutate %s --operators VLSR | FileCheck %s --implicit-check-not="becomes 'fixed'"

void set(int *);

void f(const int fixed, int a, int b) {
  set(&a);
  // CHECK: :[[@LINE-1]]:8: 'a' becomes 'b'
  (void)sizeof(b + fixed);
}
