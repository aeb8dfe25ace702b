// Each group finds the heap as it was, however others grew, shrank or filled it.
//
// RUN: %{scratch}
// DEFINE: %{arguments} = %s %{one-test} --operators OLLN --functions main
// RUN: %{all-engines} %{arguments} | FileCheck %s
// RUN: %{no-fallback}
// RUN: env FEP_OPERATORS=OLLN FEP_FUNCTIONS=main fep-instrument %s -o dynamic
// RUN: %{all-engines} --program dynamic %{one-test} | FileCheck %s
// RUN: %{no-fallback}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE = 8 << 20 };

int yes = 1, no;
char *large;

static long sum(const char *bytes, size_t size) {
  long total = 0;
  for (size_t i = 0; i < size; i += 4000)
    total += bytes[i];
  return total;
}

static char *map(void) {
  return mmap(0, LARGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void churn(void) {
  char *blocks[40];
  for (int i = 0; i < 40; i++)
    blocks[i] = memset(malloc(60000), 1, 60000);
  for (int i = 0; i < 40; i++)
    free(blocks[i]);
  munmap(memset(map(), 1, LARGE), LARGE);
}

int main(void) {
  large = memset(malloc(LARGE), 2, LARGE);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    memset(large, 3, LARGE);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    churn();
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    large = realloc(large, 2 * LARGE);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    large[4000 * 1000] = 0;
  // The heap that an earlier group had is gone.
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} C{{$}}
    strcpy((char *)sbrk(0) + 400000, "beyond");
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    no = malloc((size_t)1 << 40) != NULL;
  printf("%d %ld %ld %ld\n", no, sum(large, LARGE), sum(map(), LARGE),
         sum(calloc(100000, 1), 100000));
}
