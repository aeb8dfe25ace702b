// FEP_OPERATORS chooses what is built in.
//
// RUN: %{scratch}
// RUN: env FEP_OPERATORS=OLLN,STRP fep-instrument %s -o prog
// RUN: fep run --program prog %{one-test}
// RUN: %{cells} | grep -o '\[[A-Z]*\]' | sort -u | xargs | grep -Fx '[OLLN] [STRP]'
//
// RUN: fep-instrument %s -o prog && fep run --program prog %{one-test}
// RUN: fep export mutants --format json | jq '.mutants[].id' > ids
// RUN: fep-mutate %s --operators default --format json | jq '.mutants[].id' | diff ids -
//
// RUN: %{exits 2} env FEP_OPERATORS=SSDDL fep-instrument -c %s -o typo.o | FileCheck %s
// RUN: not ls typo.o
// CHECK:      error: unknown operator 'SSDDL'
// CHECK-NEXT: note: did you mean 'SSDL'?

int main(int argc, char **argv) { return argc && argv[1]; }
