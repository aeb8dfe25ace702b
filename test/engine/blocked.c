// A mutant that takes no step is ended by the clock, and those after it still
// get their own verdicts.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN && %{cells} | FileCheck %s

#include <unistd.h>

int main(int argc, char **argv) {
  if (argc && argv[1])
    // CHECK: :[[@LINE-1]]: {{.*}} T{{$}}
    sleep(50);
  return argc && argv[0];
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
}
