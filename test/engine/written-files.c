// A file that a test writes is part of its result, and is then undone.
//
// RUN: %{scratch} && mkdir work
// RUN: %{all-engines} %s %{one-test} --workdir work --operators SSDL | FileCheck %s
// RUN: ls -A work | count 0

#include <stdio.h>

int main(void) {
  FILE *report = fopen("report", "w"), *draft = fopen("draft", "w");
  fputs("kept", report);
  // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
  fputs("thrown away", draft);
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
  remove("draft");
  // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
}
