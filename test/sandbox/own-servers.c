// Tests that bind one port, make one IPC object or open a terminal neither
// disturb each other nor find what an earlier run has left.
//
// REQUIRES: landlock
// RUN: %{scratch} && seq 4 > pool
// RUN: %{listen} sh -c 'echo "#define PORT $TCP" > port.h'
// RUN: %{both-modes} %s --tests pool -j2 --operators OAAN -- -include port.h \
// RUN:   | grep -c ' 0000$' | grep -x 4
// RUN: fep export statements > statements && not grep uncovered statements

#include <arpa/inet.h>
#include <fcntl.h>
#include <mqueue.h>
#include <pty.h>
#include <stdio.h>
#include <sys/msg.h>
#include <sys/shm.h>
#include <sys/un.h>
#include <unistd.h>

static int talks(const struct sockaddr *address, socklen_t size) {
  const int server = socket(address->sa_family, SOCK_STREAM, 0);
  const int client = socket(address->sa_family, SOCK_STREAM, 0);
  // The side that closes first is left in TIME_WAIT.
  return !bind(server, address, size) && !listen(server, 1) && !usleep(2000) &&
         !connect(client, address, size) && !close(accept(server, 0, 0)) &&
         !close(client);
}

int unused;

int main(int argc, char **argv) {
  struct sockaddr_in port = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_un path = {AF_UNIX, "socket"}, abstract = {AF_UNIX};
  char queue[32], terminal[64];
  sprintf(queue, "/fep-test-%d", PORT);
  sprintf(&abstract.sun_path[1], "fep-test-%d", PORT);
  const key_t key = 0x66650000 | PORT;
  const int flags = IPC_CREAT | IPC_EXCL | 0600;
  int near, far;
  if (talks((void *)&port, sizeof port) && talks((void *)&path, sizeof path) &&
      talks((void *)&abstract, sizeof abstract) &&
      shmat(shmget(key, 64, flags), 0, 0) != (void *)-1 &&
      msgget(key, flags) >= 0 &&
      mq_open(queue, O_RDWR | O_CREAT | O_EXCL, 0600, 0) >= 0 &&
      !openpty(&near, &far, terminal, 0, 0) && open(terminal, O_RDWR) >= 0) {
    unused = argc + 3;
    puts("all is well");
  }
}
