#include <fep.h>

int twice(int n);

static int fails(const char *name, int n) {
  if (!fep_case_begin(name))
    return 0;
  const int failed = twice(n) != n + n;
  fep_case_end(failed);
  return failed;
}

int main(void) { return fails("two", 2) || (STRICT && fails("three", 3)); }
