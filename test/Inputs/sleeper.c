#include <unistd.h>

int main(void) {
  fork();
  sleep(50);
  return 0;
}
