// Sends a byte to the listener of listen.py that `reach` is given.

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

int reach(const char *name) {
  const char *address = getenv(name);
  if (strcmp(name, "TERMINAL") == 0)
    return write(open(address, O_WRONLY | O_NOCTTY), "x", 1) == 1;
  struct sockaddr_in port = {
      AF_INET, htons(atoi(address)), {htonl(INADDR_LOOPBACK)}};
  if (strcmp(name, "UDP") == 0)
    return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&port,
                  sizeof port) == 1;
  if (strcmp(name, "TCP") == 0)
    return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&port,
                    sizeof port);
  struct sockaddr_un path = {AF_UNIX};
  const int is_abstract = strcmp(name, "ABSTRACT") == 0;
  strcpy(path.sun_path + is_abstract, address);
  return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&path,
                  sizeof path.sun_family + is_abstract + strlen(address));
}
