// A pool's test that is refused a write would carry on, and every mutant would
// be held against that. So fep stops, and FEP_WRITABLE opens the folder.
//
// REQUIRES: landlock
// RUN: %{scratch} && mkdir work logs && echo '"%t/logs/log"' > pool
// DEFINE: %{options} = %s --tests pool --workdir work --operators OAAN
// RUN: env FEP_SANDBOX=copy %{exits 3} fep run %{options} | FileCheck %s
// RUN: env FEP_SANDBOX=copy %{exits 3} fep record %s --tests pool --workdir work | FileCheck %s
// CHECK: error: the sandbox keeps test 't1' from writing '{{.*}}/logs/log'
// CHECK: note: {{.*}} FEP_WRITABLE
// RUN: ls logs | count 0
//
// RUN: env FEP_WRITABLE=logs %{both-modes} %{options} | grep -c ' D$' | grep -x 4
// RUN: not grep warning warnings
// RUN: env FEP_WRITABLE=logs:absent %{exits 2} fep run %{options} \
// RUN:   | grep "FEP_WRITABLE cannot open 'absent'"

#include <stdio.h>

int main(int argc, char **argv) {
  FILE *log = fopen(argv[1], "w");
  if (log)
    fprintf(log, "%d\n", argc + 3);
}
