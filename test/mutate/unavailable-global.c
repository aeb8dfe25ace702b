// A mutant that named this variable would not compile.
//
// RUN: fep-mutate %s --operators VGSR | FileCheck %s --implicit-check-not=retired
// RUN: env FEP_OPERATORS=VGSR fep-instrument -c %s -o %t.o

__attribute__((unavailable)) int retired;
int current;

int f(int n) { return n ^ current; }
// CHECK: 'n' becomes 'current'
