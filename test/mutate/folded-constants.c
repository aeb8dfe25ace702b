// A `const` variable that a case value needs keeps its initializer, and so does
// one that this initializer needs.
//
// RUN: fep-mutate %s --operators OAAN | FileCheck %s --implicit-check-not=becomes
// RUN: env FEP_OPERATORS=OAAN,VTWD fep-instrument -w -c %s -o %t.o

int classify(int n) {
  const int base = 1 + 2;
  const int limit = base * 2;
  const int other = 3 + 4;
  // CHECK-COUNT-4: :[[@LINE-1]]:23: '+' becomes
  switch (n) {
  case limit:
    return other;
  }
  return 0;
}
