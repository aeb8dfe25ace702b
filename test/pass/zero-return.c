// Clang's own code for a missing `return` is what the plugin expects.
//
// RUN: %clang -w -O0 -fpass-plugin=%plugins/FepZeroReturn.so %s -o %t && %t
// RUN: %clang -w -O2 -fpass-plugin=%plugins/FepZeroReturn.so %s -o %t && %t
// RUN: %clang -w -fsanitize=address -fpass-plugin=%plugins/FepZeroReturn.so %s -o %t && %t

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

// The variable looks like the slot of a result, but is not alive at the entry.
APART int own_variable(void) {
  int count;
  memset(&count, 0, sizeof count);
  soil_the_stack();
  (void)strlen((char *)&count);
  return count;
}

int check(void) {
  return own_variable() || SOILED(scalar()) || SOILED(real()) || SOILED(odd().cells[2]) ||
         SOILED(large().cells[3]);
}

int main(void) { return SOILED(check()); }
