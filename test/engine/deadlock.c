// A mutant that waits for a lock which nothing can release has timed out.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OCNG && %{verified}
// RUN: fep export verdicts | tail -1 | grep -x t1,T

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

int main(int argc, char **argv) {
  pthread_mutex_lock(&lock);
  if (argc > 1)
    pthread_mutex_lock(&lock);
}
