// Run by itself, the program does what a plain build does.
//
// RUN: %{scratch}
// DEFINE: %{try} = sh -c 'echo input | ./prog one two 2>&1; echo exit $?; ls'
// RUN: touch plain && %clang %s -o prog && %{try} > plain
// RUN: FileCheck %s < plain
// RUN: env FEP_OPERATORS=SSDL,ORRN,VLSR,CRCR fep-instrument %s -o prog
// RUN: %{try} | diff plain -
// CHECK: errno 0, descriptor 3
// CHECK: exit 3

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const int at_start = errno;
  printf("errno %d, descriptor %d\n", at_start, dup(0));
  for (int i = 1; i < argc; i++)
    fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, __func__, argv[i]);
  for (int c; (c = getchar()) != EOF;)
    putchar(c);
  return argc;
}
