// One mutant sleeps, so that a run has several batches and takes little CPU.
#include <stdlib.h>
#include <unistd.h>
int yes = 1, no;
int main(int argc, char **argv) {
  if (yes && no)
    usleep(100000);
  return atoi(argv[1]) < 7;
}
