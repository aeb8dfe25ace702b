// A mutant cannot fill the machine with processes, and an original that needs
// more than it may have stops the run.
//
// REQUIRES: namespaces, caps-processes
// RUN: %{scratch} && echo '< /dev/null' > pool
// DEFINE: %{run} = fep run %s --tests pool --operators OLLN
// RUN: %{run} && %{cells} | grep 'OLLN] 0$'
// RUN: echo really > pool && %{exits 3} %{run} | grep 'from having 4096 processes'

#define _GNU_SOURCE
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

/* fep: disable-function */
static int idle(void *unused) { return syscall(SYS_ppoll, 0, 0, 0, 0); }

/* fep: disable-function */
static int starts(int count) {
  static char stacks[5000][1024];
  while (count > 0 && clone(idle, stacks[count], CLONE_VM, NULL) > 0)
    count--;
  usleep(30000);
  return count == 0;
}

int main(int argc, char **argv) {
  if (argc > 0 && argc > 1)
    return starts(4999);
}
