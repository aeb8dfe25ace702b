// A sanitizer's report changes the exit status, and so kills a mutant.
//
// RUN: %{scratch}
// RUN: fep run %s %{one-test} --operators OLLN --max-memory 0 -- -fsanitize=address
// RUN: %{cells} | FileCheck %s

volatile char cells[4];

int main(int argc, char **argv) {
  cells[argc && argv[1] ? 4 : 0] = 1;
  // CHECK: :[[@LINE-1]]: {{.*}} D{{$}}
}
