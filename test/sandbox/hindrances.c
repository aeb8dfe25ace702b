// An original that handles the sandbox's refusal still stops the run, or its
// error path would pass for the right result.
//
// REQUIRES: landlock
// RUN: %{scratch}
// DEFINE: %{stops} = %{exits 3} fep run %s --tests pool --max-output 1 --operators OAAN
// RUN: echo named > pool && %{stops} | FileCheck %s
// RUN: env FEP_SANDBOX=copy %{stops} | FileCheck %s
// RUN: echo removed > pool && %{stops} | FileCheck %s
// RUN: echo unnamed > pool && %{stops} | FileCheck %s
// RUN: echo printed > pool && %{stops} | FileCheck %s
// RUN: echo truncated > pool && %{stops} | FileCheck %s
// CHECK: error: the sandbox keeps test 't1' from writing more than 1 MB to one file
// CHECK: note: raise --max-output
//
// RUN: echo limit > pool && %{stops} | grep 'from raising its limit'
// RUN: mkdir work && mkfifo fifo && echo fifo > pool
// RUN: %{stops} --workdir work | grep -E "from (opening|writing) '.*/fifo'"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static char bytes[2 << 20];

int main(int argc, char **argv) {
  const char how = *argv[argc - 1];
  signal(SIGXFSZ, SIG_IGN);
  FILE *out = how == 'u' ? tmpfile() : how == 'p' ? stdout : fopen("out", "w");
  if (how == 'f')
    return !fopen("../fifo", "r+");
  if (how == 'r')
    remove("out");
  if (how == 'l')
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){-1, -1});
  if (how == 't')
    return ftruncate(fileno(out), sizeof bytes);
  return !fwrite(bytes, sizeof bytes, 1, out);
}
