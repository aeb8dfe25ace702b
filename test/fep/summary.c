// What `fep run` says at the end, and that the other commands agree with it.
//
// RUN: rm -rf %t; mkdir %t; cd %t; cp %s prog.c
// RUN: printf 'a\na b\n' > pool
// DEFINE: %{run} = fep run prog.c --tests pool --operators SSDL,ORRN
// RUN: %{run} --store 'my store' > screen
// RUN: FileCheck %s < screen
// RUN: awk 'END { exit NR > 24 }' screen

#include <stdio.h>

int calls;

// CHECK: Mutation score {{[0-9.]+}}% with 2 tests
// CHECK: Weakest statements
int main(int argc, char **argv) {
  if (argc > 9)
    puts("many");
  // CHECK-NEXT: prog.c:[[#@LINE-1]]:5: warning: no test executes it [uncovered]
  // CHECK-NEXT: | puts("many");
  // CHECK-NEXT: note: add a test that reaches it
  calls++;
  // CHECK-NEXT: prog.c:[[#@LINE-1]]:3: warning: run by 2 tests, {{.*}} [unobserved]
  // CHECK-NEXT: - calls++;
  puts(argv[1]);
  return 0;
}
// CHECK: Next
// CHECK-NEXT: fep show {{[0-9a-f]+}} --store 'my store'

// The suggested command works as it is printed.
// RUN: grep 'fep show' screen | sh | grep -e '^-  calls++;'

// RUN: %{run} --format json > run.json
// RUN: jq -e '.killed + .survived + .uncovered + .equivalent == .mutants' run.json
// RUN: jq -e '.complete and .cells == 2 * .mutants and .cells_reached < .cells' run.json
// RUN: jq -e '[.findings[:2][].status] == ["uncovered", "unobserved"]' run.json
// RUN: jq .score run.json > score
// RUN: fep score --format json | jq .criteria.mutation.score | diff - score

// RUN: %{run} --format csv | FileCheck %s --check-prefix=CSV
// CSV: mutants,tests,killed,survived,uncovered,equivalent,score,complete,
// CSV-NEXT: {{^[0-9]+}},2,{{.*}},true,
