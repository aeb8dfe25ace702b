// Where only the schema does not compile, the user is not blamed.
//
// RUN: %{exits 3} fep-instrument -c %s -o %t.o | FileCheck %s
// CHECK:      error: cannot build mutants into {{.*}}schema-fails.c, though Clang compiles it
// CHECK-NEXT: note: with them, Clang says: {{.*}}__fep_probe
// CHECK-NEXT: note: this is a limit or a fault of fep

int __fep_probe;

int f(void) { return 1; }
