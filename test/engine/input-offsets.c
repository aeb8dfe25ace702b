// What a forked mutant reads is put back for the original and the next mutant.
//
// RUN: %{scratch} && echo abc > input && echo '< input' > pool
// RUN: %{all-engines} %s --tests pool --operators OLLN | FileCheck %s
// RUN: count 0 < warnings

#include <unistd.h>

int yes = 1, no;

int main(void) {
  char letter;
  if (yes && no)
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    read(0, &letter, 1);
  int unread = yes && no;
  // CHECK: :[[@LINE-1]]: {{.*}} 0{{$}}
  read(0, &letter, 1);
  write(1, &letter, 1);
}
