// A constant that keeps an undefined name out of the link stays a constant.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OCNG,OLLN,Cccr -- -O1 && %{verified}
// RUN: fep-mutate %s --operators OCNG,OLLN > list
// RUN: fep-mutate %s --operators OCNG,OLLN --list-skipped | FileCheck %s
// RUN: FileCheck %s --check-prefix=LIST --implicit-check-not=becomes < list

#include <stdio.h>

enum { Off };
int absent(void);
extern int missing;
static int through_static(void) { return absent(); }

int main(void) {
  // CHECK: :[[@LINE+1]]:3: a constant condition skips a use of 'absent'
  if (Off)
    absent();
  // CHECK: :[[@LINE+1]]:3: {{.*}} 'missing'
  while (Off)
    missing++;
  // CHECK: :[[@LINE+1]]:3: {{.*}} 'absent'
  switch (Off) {
  case 1:
    through_static();
  }
  // CHECK: :[[@LINE+1]]:11: {{.*}} 'absent'
  int n = Off && absent();
  // The C library defines this one.
  // LIST: :[[@LINE+1]]:{{.*}} [OCNG]
  if (Off)
    puts("on");
  // CHECK: :[[@LINE+1]]:10: {{.*}} 'missing'
  return Off ? missing : n;
}
