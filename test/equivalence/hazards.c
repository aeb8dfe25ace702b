// An optimizer would make each of these survivors look like the original, yet
// another test could kill it.
//
// RUN: %{start}
// RUN: fep run prog.c --tests pool --operators SSDL,ORRN
// RUN: %{fates} | FileCheck %s
// RUN: fep run prog.c --tests pool --operators SSDL,ORRN -- -O2
// RUN: %{fates} | FileCheck %s

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Pair {
  long first, second, third;
};
volatile int port;
jmp_buf back;

void traps(int *p, struct Pair *pair, char *text, int a, int b) {
  long unused;
  struct Pair copy;
  unused = a + b; // CHECK: [[#@LINE]]: [unused = a + b;] -> [{{;?}}] equivalent
  unused = a / 2; // CHECK: [[#@LINE]]: {{.*}} equivalent
  unused = a / b; // CHECK: [[#@LINE]]: {{.*}} survived
  unused = a % -1; // CHECK: [[#@LINE]]: {{.*}} survived
  unused = *p; // CHECK: [[#@LINE]]: {{.*}} survived
  *text = *text; // CHECK: [[#@LINE]]: {{.*}} survived
  copy = *pair; // CHECK: [[#@LINE]]: {{.*}} survived
  unused = strlen(text); // CHECK: [[#@LINE]]: {{.*}} survived
  unused = port; // CHECK: [[#@LINE]]: {{.*}} survived
}

void hangs(int n) {
  int i;
  for (i = 0; i < n; i++) // CHECK: [[#@LINE]]: [<] -> [!=] survived
    continue;
}

int wraps(int x) {
  return x + 1 > x; // CHECK: [[#@LINE]]: [>] -> [!=] survived
}

int absolute(int x) {
  return abs(x) > -1; // CHECK: [[#@LINE]]: [>] -> [!=] survived
}

int leading(unsigned x) {
  return __builtin_clz(x) < 32; // CHECK: [[#@LINE]]: [<] -> [<=] survived
}

int promised(int x) {
  if (x > 9) // CHECK: [[#@LINE]]: [>] -> [==] survived
    __builtin_unreachable();
  return x;
}

int stale(int early) {
  if (early)
    goto out;
  int value;
out:
  value = 0; // CHECK: [[#@LINE]]: {{.*}} survived
  return value + 1;
}

int unset(int n) {
  int total, table[9];
  total = 0;    // CHECK: [[#@LINE]]: [total = 0;] {{.*}} survived
  table[3] = 0; // CHECK: [[#@LINE]]: {{.*}} survived
  return total + table[3] + n;
}

int falls(void) {
  return 0; // CHECK: [[#@LINE]]: [return 0;] {{.*}} survived
}

int twice(int jumps) {
  int state = 0;
  if (setjmp(back))
    return state;
  state = 1; // CHECK: [[#@LINE]]: {{.*}} survived
  if (jumps)
    longjmp(back, 1);
  return 0;
}

int main(int argc, char **argv) {
  struct Pair pair;
  traps(&argc, &pair, argv[1], 1, 1);
  hangs(2);
  printf("%d %d\n", unset(1), falls());
  printf("%d %d %d\n", wraps(1), absolute(1), promised(1));
  printf("%d %d %d\n", leading(1), stale(0), twice(0));
}
