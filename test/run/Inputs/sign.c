#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  puts(atoi(argv[1]) < 0 ? "negative" : "not negative");
}
