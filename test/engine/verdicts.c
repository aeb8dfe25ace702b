// Each kind of verdict, on every engine.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators SSDL | FileCheck %s
// RUN: count 0 < warnings

#include <stdio.h>

int main(int argc, char **argv) {
  int status = 1, unread, *place = 0, left = 3;
  puts("output");
  // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
  fputs("errors are not compared", stderr);
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
  status = 0;
  // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
  place = &unread;
  // CHECK: :[[@LINE-1]]: {{.*}} C{{$}}
  *place = 1;
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
  while (left)
    left--;
  // CHECK: :[[@LINE-1]]: {{.*}} T{{$}}
  if (argc > 1)
    puts("never");
  // CHECK: :[[@LINE-1]]: {{.*}} X{{$}}
  return status;
}
