// Code that runs only in a child is covered and mutated, on the exec engine.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OLLN | FileCheck %s
// RUN: grep 'warning: the snapshot engine cannot serve 1 of 1 tests' warnings

#include <sys/wait.h>
#include <unistd.h>

int yes = 1, no;

int main(void) {
  if (fork() == 0) {
    while (yes && no) {
      // CHECK: :[[@LINE-1]]: {{.*}} T{{$}}
    }
    int same = yes && yes;
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    _exit(same + (yes && no));
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
  }
  int status;
  wait(&status);
  return WEXITSTATUS(status);
}
