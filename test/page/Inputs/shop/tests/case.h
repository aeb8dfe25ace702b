#include "shop.h"
#include <fep.h>

static int failures;

#define CASE(name, passes)        \
  if (fep_case_begin(name)) {     \
    const int failed = !(passes); \
    failures += failed;           \
    fep_case_end(failed);         \
  }
