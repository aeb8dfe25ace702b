// Whatever a function is made of, its dead store is found, and its other
// survivors are told from the original.
//
// RUN: %{start}
// RUN: fep run prog.c --tests pool --operators SSDL -- -std=gnu89
// RUN: %{fates} | FileCheck %s
// RUN: sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' prog.c
// RUN: fep run prog.c --tests pool --operators SSDL -- -std=gnu89 -O2 -g
// RUN: %{fates} | FileCheck %s

#include <assert.h>

const char *name;
int seen;

old_style(n, c) char c;
{
  int dead;
  dead = later(n); // CHECK: [[#@LINE]]: {{.*}} survived
  dead = c;        // CHECK: [[#@LINE]]: {{.*}} equivalent
}

int later(int n) { return n; }

void recursive(int n) {
  if (n > 0)
    recursive(n - 1); // CHECK: [[#@LINE]]: {{.*}} survived
  n = 1;              // CHECK: [[#@LINE]]: {{.*}} equivalent
}

static __inline__ void named(int n) {
  assert(n);
  name = __func__;         // CHECK: [[#@LINE]]: {{.*}} survived
  n = 0;                   // CHECK: [[#@LINE]]: {{.*}} equivalent
  seen = sizeof(__func__); // CHECK: [[#@LINE]]: {{.*}} equivalent
  seen = __LINE__;         // CHECK: [[#@LINE]]: {{.*}} survived
}

void literals(void) {
  name = "one"; // CHECK: [[#@LINE]]: {{.*}} equivalent
  name = "two"; // CHECK: [[#@LINE]]: {{.*}} survived
}

int *statics(void) {
  static int one = 1, two = 2;
  int *chosen;
  chosen = &one; // CHECK: [[#@LINE]]: {{.*}} equivalent
  chosen = &two; // CHECK: [[#@LINE]]: {{.*}} survived
  return chosen;
}

void counter(int n) {
  seen = 0;           // CHECK: [[#@LINE]]: {{.*}} equivalent
  seen = __COUNTER__; // CHECK: [[#@LINE]]: {{.*}} equivalent
}

#define STEP 0
void redefines(int n) {
  seen += STEP; // CHECK: [[#@LINE]]: {{.*}} equivalent
#undef STEP
#define STEP 1
  seen += STEP; // CHECK: [[#@LINE]]: {{.*}} survived
}

#define DEFINE(NAME, BODY) void NAME(int n) { BODY }
DEFINE(generated, n = 1; seen = 1;)
// CHECK: [[#@LINE-1]]: [n = 1;] {{.*}} equivalent
// CHECK: [[#@LINE-2]]: [seen = 1;] {{.*}} survived

__attribute__((noinline)) void labels(int n) {
  static void *const targets[] = {&&first, &&second};
  goto *targets[n];
first:
  seen = 1; // CHECK: [[#@LINE]]: {{.*}} survived
  return;
second:
  n = 0;
}

int main(void) {
  old_style(1, 'c');
  recursive(1);
  named(1);
  literals();
  statics();
  counter(1);
  redefines(1);
  generated(1);
  labels(0);
  seen = 2; // CHECK: [[#@LINE]]: {{.*}} survived
  return 0;
}
