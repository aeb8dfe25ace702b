// Mutants that damage the work folder are killed for it. They harm neither the
// user's files nor the mutants after them.
//
// RUN: %{scratch} && mkdir work && echo precious > work/data && cp -r work before
// DEFINE: %{run} = %{all-engines} %s %{one-test} --workdir work --operators OLLN
// RUN: %{run} | FileCheck %s
// RUN: count 0 < warnings
// RUN: env FEP_SANDBOX=copy %{run} | FileCheck %s
// RUN: diff -r before work

#include <stdio.h>

int yes = 1, no;

int main(void) {
  if (yes && no)
    remove("data");
  if (yes && no)
    fclose(fopen("data", "w"));
  if (yes && no)
    rename("data", "moved");
  // CHECK-COUNT-3: [OLLN] D{{$}}
  FILE *data = fopen("data", "r");
  return data && no ? getc(data) : 'p';
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
}
