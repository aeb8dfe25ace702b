#include <stdio.h>
#include <stdlib.h>

int sign(int x);

int main(int argc, char **argv) {
  const int found = sign(atoi(argv[argc - 1]));
  printf("sign %d\n", found);
  return found < 0;
}
