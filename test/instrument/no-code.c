// What makes no code is Clang's own work, as configure scripts expect.
//
// RUN: %clang -E %s > %t && fep-instrument -E %s | diff %t -
// RUN: %clang -M %s > %t && fep-instrument -M %s | diff %t -
// RUN: %clang --version > %t && fep-instrument --version | diff %t -

#define ANSWER 42
int main(void) { return ANSWER; }
