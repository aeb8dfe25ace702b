// Mutants cannot change a file outside the work folder, by any path to it.
//
// REQUIRES: landlock
// RUN: %{scratch} && mkdir work outside outside/folder && ln -s ../outside work/link
// RUN: echo precious | tee outside/a outside/b outside/c outside/d outside/e
// RUN: printf '%%s\n' '"%t/outside"' ../outside link > pool
// DEFINE: %{state} = find outside -printf '%%p %%s %%m %%n %%T@\n'
// RUN: %{state} > before
// RUN: %{both-modes} %s --tests pool --workdir work --operators OLLN | FileCheck %s
// RUN: %{state} | diff before -
//
// With no sandbox, the same code does the damage.
// RUN: %clang -DHARM=1 %s -o plain && ./plain outside
// RUN: ls outside | xargs | grep -x 'b c d dir moved new socket symbolic'

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#ifndef HARM
#define HARM 0
#endif

int yes = 1, harm = HARM;

int main(int argc, char **argv) {
  if (chdir(argv[1]) != 0 || access("a", R_OK) != 0)
    return 1;
  if (yes && harm) {
    unlink("a");
    dprintf(open("b", O_WRONLY | O_APPEND), "more");
    truncate("c", 0);
    chmod("d", 0);
    utimensat(AT_FDCWD, "d", NULL, 0);
    rename("e", "moved");
    rmdir("folder");
    mkdir("dir", 0700);
    creat("new", 0600);
    symlink("b", "symbolic");
    struct sockaddr_un address = {AF_UNIX, "socket"};
    bind(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address);
    puts("tried");
  }
  // CHECK: '&&' becomes '||' [OLLN] DDD{{$}}
  return 0;
}
