// Nothing is mutated where C wants a constant, or evaluates nothing.
//
// RUN: fep-mutate %s --operators OAAN | FileCheck %s --implicit-check-not=becomes

int table[2 + 3] = {1 + 2};

int size(int n) {
  static int calls = 4 + 5;
  enum { Width = 6 + 7 };
  char line[Width + 1];
  switch (n) {
  case 1 + 1:
    return sizeof(n + 1);
  }
  return calls + line[0];
  // CHECK-COUNT-4: :[[@LINE-1]]:16: '+' becomes
}
