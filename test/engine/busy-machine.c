// A slow mutant survives, however long it must wait for a core. It needs a
// third of a second, shares its core with eight others, and is allowed one.
//
// RUN: %{scratch}
// RUN: python3 %S/Inputs/crowded.py 8 \
// RUN:   fep run %s %{one-test} --operators OLLN --engine exec --no-equivalence \
// RUN:   --functions main
// RUN: %{cells} | FileCheck %s

#include <string.h>
#include <time.h>

// It takes a step only now and then, so steps earn it no time.
static void work(void) {
  static char room[8 << 20];
  while (clock() < CLOCKS_PER_SEC / 3)
    memset(room, 1, sizeof room);
}

int main(int argc, char **argv) {
  if (argc && argv[1])
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    work();
}
