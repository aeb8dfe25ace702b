// A clock that no engine can hold still sends its reader to a process of its
// own: the kernel's own, and CPU time that is first read after a wait. A sleep
// until a given time needs none.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OLLN --no-equivalence \
// RUN:   | FileCheck %s
// RUN: jq -e '.cells_by_engine == {snapshot: 2, fork: 0, exec: 4}' summary
// CHECK-COUNT-6: {{.*}} 0{{$}}

#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

int yes = 1, no;

int main(void) {
  struct timespec moment = {0};
  if (yes && no)
    time(NULL);
  if (yes && no)
    clock();
  if (yes && no)
    times(&(struct tms){0});
  if (yes && no)
    getrusage(RUSAGE_SELF, &(struct rusage){0});
  if (yes && no)
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &moment);
  if (yes && no)
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
}
