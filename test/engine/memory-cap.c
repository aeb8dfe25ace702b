// RUN: %{scratch}
// DEFINE: %{run} = %{all-engines} %s %{one-test} --operators OLLN
// RUN: %{run} --max-memory 64 | grep 'D$'
// RUN: %{run} --max-memory 256 | grep '0$'

#include <stdlib.h>

void *volatile block;

int main(int argc, char **argv) {
  block = malloc(argc && argv[1] ? 224 << 20 : 1);
  return !block;
}
