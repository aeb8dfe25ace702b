// The first wrong byte decides, though the mutant would never end.
//
// RUN: %{scratch}
// RUN: %{all-engines} %s %{one-test} --operators OLLN --max-output 1 \
// RUN:   --step-floor 1000000000 | FileCheck %s

#include <stdio.h>

int main(int argc, char **argv) {
  while (argc && argv[1])
    // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
    printf("%100000d", 1);
  FILE *file = argc && argv[1] ? fopen("flood", "w") : NULL;
  // CHECK: :[[@LINE-1]]: {{.*}} C{{$}}
  for (int i = 0; file ? i < 100 : 0; i++)
    fprintf(file, "%100000d", 1);
}
