// Comments switch mutation off for a line, a range or a function.
//
// RUN: fep-mutate %s --operators OLLN,OCNG 2> %t \
// RUN:   | FileCheck %s --implicit-check-not=becomes
// RUN: FileCheck %s --check-prefix=NOTE --implicit-check-not=warning < %t
// NOTE: note: 10 mutants excluded: 10 by comment

#define TRACE(a, b) (a && b) // fep: disable-line

int lines(int a, int b) {
  a = a && b; // fep: disable-line since a reason may follow
  a = a || b;
  // CHECK: :[[@LINE-1]]:{{.*}} [OLLN]
  /* fep: disable-next-line */

  a = a && b;
  a = TRACE(a, b);
  if (a && b) // fep: disable-line(OCNG)
    // CHECK: :[[@LINE-1]]:{{.*}} [OLLN]
    return 1;
  return *"// fep: disable-line" && b;
  // CHECK: :[[@LINE-1]]:{{.*}} [OLLN]
}

int range(int a, int b) {
  // fep: disable
  a = a && b;
  // fep: disable
  a = a && b;
  // fep: enable
  a = a && b;
  // fep: enable
  return a && b;
  // CHECK: :[[@LINE-1]]:{{.*}} [OLLN]
}

// fep: disable-function
int before(int a, int b) { return a && b; }

int within(int a, int b) {
  a = a && b;
  // fep: disable-function
  return a && b;
}

int next(int a, int b) { return a && b; }
// CHECK: :[[@LINE-1]]:{{.*}} [OLLN]
