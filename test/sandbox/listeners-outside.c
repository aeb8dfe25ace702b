// A mutant reaches no socket or terminal outside its run.
//
// REQUIRES: landlock
// RUN: %{scratch} && printf '%%s\n' TCP UDP PATHNAME ABSTRACT TERMINAL > pool
// DEFINE: %{options} = %s --operators OLLN -- -I%S/Inputs
// RUN: %{listen} %{both-modes} --tests pool %{options} | grep -x 'reached: nothing'
//
// With --network the same mutants do, but for the terminal. The cells of the
// closed network are not reused.
// RUN: %{listen} sh -c 'unset FEP_FRESH; fep run "$@" && fep run --network "$@"' - \
// RUN:   --tests pool %{options} | grep -x 'reached: TCP UDP PATHNAME ABSTRACT'
//
// If the original wants one, the run stops.
// DEFINE: %{stops} = %{listen} %{exits 3} fep run --tests pool %{options} | FileCheck %s
// RUN: echo TCP really > pool && %{stops} && env FEP_SANDBOX=copy %{stops}
// RUN: echo UDP really > pool && %{stops} && env FEP_SANDBOX=copy %{stops}
// RUN: echo ABSTRACT really > pool && %{stops} && env FEP_SANDBOX=copy %{stops}
// RUN: echo PATHNAME really > pool && %{stops} && env FEP_SANDBOX=copy %{stops}
// CHECK: error: the sandbox keeps test 't1' from reaching
// CHECK: note: {{.*}}--network
// CHECK: reached: nothing
//
// RUN: %{listen} sh -c 'FEP_WRITABLE=$PATHNAME "$@"' - %{both-modes} --tests pool %{options} \
// RUN:   | grep -x 'reached: PATHNAME'

#include "reach.c"

int main(int argc, char **argv) {
  if (argc > 1 && argc > 2)
    reach(argv[1]);
}
