// What the snapshot engine cannot be sure of goes to the next, and the summary
// says how many cells did and why.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OLLN | FileCheck %s
// RUN: jq -c '.cells_by_engine, (.fallbacks | with_entries(select(.value > 0)))' summary \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON:      {"snapshot":2,"fork":1,"exec":4}
// JSON-NEXT: {"system_call":1,"written_file":1,"thread_or_child":1,"memory":1,"stuck":1}
// RUN: fep run %s %{one-test} --operators OLLN | FileCheck %s --check-prefix=TEXT
// TEXT:      7 reached cells: 4 by exec, 2 by snapshot, 1 by fork
// TEXT-NEXT: Fell back: 1 for a rare system call, 1 for a written file,

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int yes = 1, no;

static void leave(int signal) { _exit(0); }

int main(void) {
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    getppid();
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    fopen("new", "w");
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    fork(), wait(NULL);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    signal(SIGSEGV, leave), *(volatile int *)8 = 1;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    sbrk(300 << 20);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} T{{$}}
    __asm__ volatile("1: jmp 1b");
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    return 1;
}
