// A function that uses OpenMP is left alone, and still compiles.
//
// RUN: fep-mutate %s --operators OLLN -- -fopenmp 2> %t.notes \
// RUN:   | FileCheck %s --implicit-check-not=becomes
// RUN: FileCheck %s --check-prefix=NOTE < %t.notes
// NOTE: note: 1 function cannot be mutated; --list-skipped says why
// RUN: fep-mutate %s --list-skipped -- -fopenmp | FileCheck %s --check-prefix=WHY
// RUN: env FEP_OPERATORS=OLLN fep-instrument -fopenmp -c %s -o %t.o

#define THREADS 2

void fill(int *cells, int a, int b) {
// WHY: :[[@LINE-1]]:{{.*}} function 'fill' uses OpenMP
#pragma omp parallel for num_threads(THREADS)
  for (int i = 0; i < 8; i++)
    cells[i] = a && b;
}

int both(int a, int b) { return a && b; }
// CHECK: :[[@LINE-1]]:{{.*}} '&&' becomes '||'
