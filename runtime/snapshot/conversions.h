// What a format of `printf` takes from its arguments.

#ifndef FEP_RUNTIME_SNAPSHOT_CONVERSIONS_H
#define FEP_RUNTIME_SNAPSHOT_CONVERSIONS_H

#include <stdbool.h>
#include <stdint.h>

enum fep_argument { FEP_INT, FEP_LONG, FEP_DOUBLE, FEP_STRING };

enum { FEP_MAX_ARGUMENTS = 22 };

struct fep_conversions {
  // The arguments alone decide the text, and printing does nothing else. That
  // is so in the C locale, and no other can be loaded under this engine.
  bool is_pure;
  uint8_t count;
  uint8_t kinds[FEP_MAX_ARGUMENTS];
};

void __fep_read_format(const char *format, struct fep_conversions *found);

#endif
