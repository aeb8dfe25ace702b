// A function that uses OpenMP is left alone, and still compiles.
//
// RUN: fep-mutate %s --operators OLLN -- -fopenmp 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=becomes
// RUN: env FEP_OPERATORS=OLLN fep-instrument -fopenmp -c %s -o %t.o

#define THREADS 2

void fill(int *cells, int a, int b) {
// CHECK: :[[@LINE-1]]:{{.*}} not mutated: function 'fill' uses OpenMP
#pragma omp parallel for num_threads(THREADS)
  for (int i = 0; i < 8; i++)
    cells[i] = a && b;
}

int both(int a, int b) { return a && b; }
// CHECK: :[[@LINE-1]]:{{.*}} '&&' becomes '||'
