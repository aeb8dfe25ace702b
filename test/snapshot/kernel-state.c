// Handlers, timers, sleeps, mapped files, random devices and dlopen stay in the
// snapshot engine, and what one mutant does with them does not reach the next.
//
// RUN: %{scratch} && echo '< /dev/null' > pool && echo abc > data
// RUN: %{all-engines} %s --tests pool --operators OAAN --no-equivalence -- -ldl | FileCheck %s
// RUN: jq -e '.fallbacks | add == 0' summary && %{verified}
// CHECK-COUNT-20: OAAN

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile int calls;
int two = 2, three = 3;

static void count(int signal) { calls += signal; }

int main(void) {
  signal(SIGUSR1, count);
  signal(SIGALRM, count);
  for (int left = three + two; left > 0; left--)
    raise(SIGUSR1);
  ualarm(1000, 0);
  pause();
  printf("%d\n", calls);

  struct timespec before, after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  usleep(three * two);
  clock_gettime(CLOCK_MONOTONIC, &after);
  printf("%d\n", after.tv_sec >= before.tv_sec);

  char *text = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_PRIVATE, open("data", O_RDONLY), 0);
  text[0] += three - two;
  printf("%.3s\n", text);

  char noise[8];
  printf("%zd\n", read(open("/dev/urandom", O_RDONLY), noise, three % two));

  double (*root)(double) = dlsym(dlopen("libm.so.6", RTLD_NOW), "sqrt");
  printf("%f\n", root(three / two));
}
