// Clang's own code for a missing `return` is what the plugin expects.
//
// RUN: %clang -w -O0 -fpass-plugin=%plugins/FepZeroReturn.so %s -o %t && %t
// RUN: %clang -w -O2 -fpass-plugin=%plugins/FepZeroReturn.so %s -o %t && %t

#include <string.h>

struct odd { int cells[3]; };
struct large { long cells[4]; };

#define APART __attribute__((noinline))
APART int scalar(void) {}
APART double real(void) {}
APART struct odd odd(void) {}
APART struct large large(void) {}

APART void soil_the_stack(void) {
  volatile char junk[512];
  memset((char *)junk, 0x55, sizeof junk);
}

#define SOILED(e) (soil_the_stack(), e)

int check(void) {
  return SOILED(scalar()) || SOILED(real()) || SOILED(odd().cells[2]) ||
         SOILED(large().cells[3]);
}

int main(void) { return SOILED(check()); }
