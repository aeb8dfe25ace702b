// The modelled system calls answer as the kernel does: the original prints what
// it gets, and would otherwise be sent to another engine.
//
// RUN: %{scratch} && printf 0123456789 > data && touch empty && echo '< data' > pool
// RUN: %{all-engines} %s --tests pool --operators OLLN | FileCheck %s
// RUN: %{no-fallback}

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, show(call))

int yes = 1, no;
char text[16];

static void show(long result) { printf("%ld %d %s\n", result, errno, text); }

static void ignore(int signal) { (void)signal; }

int main(void) {
  const int file = open("data", O_RDONLY);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    close(file);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    signal(SIGINT, ignore);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    close(open("data", O_RDONLY)), fputs("unseen", stderr);
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} C{{$}}
    abort();

  struct stat status;
  SHOW(file);
  SHOW(read(file, text, 4));
  SHOW(pread(file, text, 15, 7));
  SHOW(lseek(file, -2, SEEK_END));
  SHOW(read(file, text, 9));
  SHOW(read(file, text, 9));
  SHOW(lseek(file, -20, SEEK_CUR));
  SHOW(lseek(file, 20, SEEK_SET));
  SHOW(read(file, text, 9));
  SHOW(read(0, text, 3));
  SHOW(write(file, "x", 1));
  SHOW(read(2, text, 1));
  SHOW(isatty(file));
  SHOW(fcntl(file, F_GETFL));
  SHOW(fstat(file, &status) + status.st_size);
  SHOW(stat("empty", &status) + status.st_size);
  SHOW(access("absent", R_OK));
  SHOW(open("absent", O_RDONLY));
  SHOW(read(open("empty", O_RDONLY), text, 1));
  SHOW(read(open("/dev/null", O_RDONLY), text, 1));
  SHOW(close(0));
  SHOW(close(0));
  SHOW(isatty(0));
  SHOW(open("data", O_RDONLY));
  SHOW(read(0, text, 5));
  SHOW(writev(1, (struct iovec[]){{"ab", 2}, {"c", 1}}, 2));
  SHOW(fstat(1, &status) + status.st_size);
  SHOW(signal(SIGINT, ignore) == ignore);
  SHOW(signal(SIGINT, SIG_DFL) == ignore);
  SHOW(signal(SIGKILL, ignore) == SIG_ERR);
  sigset_t all, before;
  sigfillset(&all);
  SHOW(sigprocmask(SIG_BLOCK, &all, &before) + sigismember(&before, SIGINT));
  SHOW(sigprocmask(SIG_BLOCK, NULL, &before) + sigismember(&before, SIGINT));
  SHOW(sigismember(&before, SIGKILL));
}
