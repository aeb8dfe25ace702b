// A file outside the work folder that varies by itself is no part of a test's
// result. The files beside it still are.
//
// REQUIRES: landlock
// RUN: %{scratch} && mkdir work logs results
// RUN: printf '%%s\n' fine coarse named > pool
// RUN: %{both-modes} %s --tests pool --workdir work --operators OLLN | FileCheck %s
// RUN: fep verify

#include <stdio.h>
#include <time.h>
#include <unistd.h>

int yes = 1, no = 0;

int main(int argc, char **argv) {
  const char how = *argv[1];
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  char name[64];
  sprintf(name, "../logs/%ld", how == 'n' ? now.tv_nsec : 0);
  fprintf(fopen(name, "a"), "%ld\n", how == 'f' ? now.tv_nsec : now.tv_sec);
  // This mutant takes the original into another second.
  // CHECK: :[[@LINE+1]]:{{.*}}[OLLN] {{[^D]+$}}
  if (yes && no)
    usleep(how == 'c' ? 1000000 - now.tv_nsec / 1000 : 0);
  // CHECK: :[[@LINE+1]]:{{.*}}[OLLN] DDD{{$}}
  fprintf(fopen("../results/out", "w"), "%d\n", yes && no);
}
