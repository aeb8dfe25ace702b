// A run that repeats itself is out of steps, whatever the budget. One that only
// seems to, since all that changes lies far from its stack, runs to its end.
//
// RUN: %{scratch}
// DEFINE: %{arguments} = %s %{one-test} --operators OLLN
// RUN: %{any-shortcuts} hangs %{arguments} --step-floor 1000000 | FileCheck %s
// RUN: fep run %{arguments} --step-floor 1000000000000 && %{cells} | FileCheck %s

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int yes = 1, no;

static int flip(int value) { return !value; }

int main(void) {
  int side = 0;
  while (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} T{{$}}
    for (int i = 0; i < 300; i++)
      side = flip(side);

  char *far = calloc(1 << 20, 1);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    while (++*(volatile int *)(far + 700000) < 50000) {
    }

  // Only the offset of a file changes here.
  const int input = open(__FILE__, O_RDONLY);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    while (lseek(input, 1, SEEK_CUR) < 2000) {
    }
}
