// A test with a thread runs on the exec engine. The others still fork.
//
// RUN: %{scratch} && printf 'thread\nalone\n' > pool
// RUN: %{all-engines} %s --tests pool --operators OLLN -- -pthread | FileCheck %s
// RUN: grep 'warning: the fork engine cannot serve 1 of 2 tests' warnings
//
// `auto` does the same, in silence.
// RUN: fep run %s --tests pool --operators OLLN -- -pthread 2> warnings
// RUN: count 0 < warnings
// RUN: %{cells} | FileCheck %s

#include <pthread.h>

int yes = 1, no, result;

static void *work(void *unused) {
  result = yes && no;
  // CHECK: :[[@LINE-1]]: {{.*}} DX{{$}}
  while (yes && no) {
    // CHECK: :[[@LINE-1]]: {{.*}} TX{{$}}
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argv[1][0] == 't') {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    pthread_join(thread, 0);
  }
  return result + (yes && no);
  // CHECK: :[[@LINE-1]]: {{.*}} DD{{$}}
}
