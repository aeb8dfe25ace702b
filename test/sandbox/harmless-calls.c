// A refusal stops the run only if it changes the original's result or coverage.
//
// REQUIRES: can-become-nobody, namespaces, landlock
// RUN: %{scratch} && printf '%%s\n' nice memory files > pool
// DEFINE: %{options} = %s --tests pool --operators OAAN
// RUN: %{both-modes} %{options} | grep -c ' DDD$' | grep -x 4
//
// RUN: echo memory printed > pool
// RUN: %{exits 3} fep run %{options} | grep 'from raising its limit on memory'
// RUN: echo files branched > pool
// RUN: %{exits 3} fep run %{options} | grep 'from raising its limit on the size'
//
// A user namespace can be made, also after a run has written a file.
// RUN: echo user wanted > pool
// RUN: %{both-modes} %{options} | grep -c ' D$' | grep -x 4

#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  const char what = *argv[1], how = argc > 2 ? *argv[2] : 0;
  fclose(fopen("written", "w"));
  const int failed = what == 'n'   ? nice(-5) == -1
                     : what == 'u' ? unshare(CLONE_NEWUSER)
                     : what == 'm' ? setrlimit(RLIMIT_DATA, &none)
                                   : setrlimit(RLIMIT_FSIZE, &none);
  if (how == 'p')
    printf("failed %d\n", failed);
  if (how == 'w' && failed)
    return 1;
  if (how == 'b' && failed)
    argv = NULL;
  printf("%d\n", argc + 5);
}
