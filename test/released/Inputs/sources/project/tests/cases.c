#include "fep.h"

int sign(int x);

static int check(const char *name, int x, int wanted) {
  if (!fep_case_begin(name))
    return 0;
  const int failed = sign(x) != wanted;
  fep_case_end(failed);
  return failed;
}

int main(void) { return check("negative", -2, -1) | check("positive", 3, 1); }
