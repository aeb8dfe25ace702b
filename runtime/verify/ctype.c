// Linked into the sanitized builds of `fep verify`, and into nothing else.
//
// `isspace` and its like index tables of libc, where no sanitizer sees a bad
// index. Copies on the heap have AddressSanitizer's red zones around them.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// A table serves both signed and unsigned characters.
enum { BELOW_ZERO = 128, ENTRIES = 384 };

struct copy {
  const char *original;
  const char *zero;
};

static const char **checked(struct copy *known, const char **real,
                            size_t entry_size) {
  if (known->original != *real) {
    char *table = malloc(ENTRIES * entry_size);
    if (!table)
      return real;
    memcpy(table, *real - BELOW_ZERO * entry_size, ENTRIES * entry_size);
    *known = (struct copy){*real, table + BELOW_ZERO * entry_size};
  }
  return &known->zero;
}

#define WRAP(name, type)                                                       \
  const char **__real_##name(void);                                            \
  const char **__wrap_##name(void) {                                           \
    static _Thread_local struct copy known;                                    \
    return checked(&known, __real_##name(), sizeof(type));                     \
  }

WRAP(__ctype_b_loc, uint16_t)
WRAP(__ctype_tolower_loc, int32_t)
WRAP(__ctype_toupper_loc, int32_t)
