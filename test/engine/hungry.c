// A mutant that outgrows the snapshot engine runs on a heap that is not filled,
// unless the original's result rests on the filling.
//
// RUN: %{scratch} && echo tidy > tidy && echo reads-freed > careless
// DEFINE: %{run} = fep run %s --operators OLLN --no-equivalence --format json
// RUN: %{run} --tests tidy | jq -e '.survived == 1 and .fallbacks.memory == 1'
// RUN: %{run} --tests careless | jq -e '.survived == 1 and .fallbacks.memory == 1'

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int yes = 1, no;

static int is_touched(const char *middle) {
  unsigned char is_resident = 0;
  mincore((void *)((unsigned long)middle & -4096UL), 1, &is_resident);
  return is_resident & 1;
}

int main(int count, char **words) {
  const int reads_freed = words[1][0] == 'r';
  if (reads_freed) {
    volatile unsigned char *block = malloc(200);
    free((void *)block);
    printf("%d\n", block[100]);
  }
  if (yes && no)
    return is_touched((char *)malloc(300 << 20) + (150 << 20)) != reads_freed;
}
