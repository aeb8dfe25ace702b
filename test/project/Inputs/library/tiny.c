#include "tiny.h"

int twice(int n) { return n + n; }

int clamp(int n) {
  if (n > 9)
    return 9;
  return n;
}
