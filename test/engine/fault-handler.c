// A program that handles its faults gives its own result after one.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OAAN | FileCheck %s
// CHECK: '+' becomes '/' [OAAN] 0

#include <signal.h>
#include <unistd.h>

static void recover(int signal) { _exit(6); }

int six = 6, zero;

int main(void) {
  signal(SIGFPE, recover);
  return six + zero;
}
