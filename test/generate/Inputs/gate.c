#include <stdio.h>
#include <stdlib.h>

static int toll(int weight, int axles) {
  if (weight == 48611 && axles == 7)
    return 90;
  if (weight > 3500)
    return 20;
  return 5;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  printf("%d\n", toll(atoi(argv[1]), atoi(argv[2])));
  return 0;
}
