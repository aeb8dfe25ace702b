// A text that was formatted once is used again only where it would be the same.
//
// RUN: %{scratch}
// DEFINE: %{arguments} = %s %{one-test} --operators OLLN --functions main
// RUN: %{any-shortcuts} formats %{arguments} | FileCheck %s
// RUN: %{all-engines} %{arguments} -- -O2 -D_FORTIFY_SOURCE=2 | FileCheck %s

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int yes = 1, no;
char word[40] = "a word of some length";
double real = 0.25;
long wide = 1;
int width = 6, count, crashes;

static void print(void) {
  // Some of these lie across the end of the buffer.
  for (int i = 0; i < 400; i++)
    count += printf("%s|%*.1f|%ld|%c%%\n", word, width, real, wide, 'x');
  int seen = 0;
  fprintf(stdout, "%d%n\n", count, &seen);
  printf("%d\n", seen);
  if (crashes)
    abort();
}

int main(void) {
  puts("start");
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    word[30] = '!';
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
    real = 0.24;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    word[20] = '!';
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    wide += 1L << 40;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    width = -6;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    fesetround(FE_UPWARD);
  // Its wrong bytes are still in the buffer when it dies.
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} C{{$}}
    count = 1000000, crashes = 1;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    setvbuf(stdout, NULL, _IOLBF, 0), count = 1000000, crashes = 1;
  print();
}
