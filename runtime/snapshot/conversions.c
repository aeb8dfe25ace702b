#include "runtime/snapshot/conversions.h"

static bool is_among(char c, const char *set) {
  while (*set && *set != c)
    set++;
  return *set;
}

static bool add(struct fep_conversions *found, enum fep_argument kind) {
  if (found->count == FEP_MAX_ARGUMENTS)
    return false;
  found->kinds[found->count++] = kind;
  return true;
}

// Leaves `*at` on the conversion's last character.
static bool read_conversion(const char **at, struct fep_conversions *found) {
  for (; is_among(**at, "-+ #.0123456789*"); ++*at)
    if (**at == '*' && !add(found, FEP_INT))
      return false;
  bool is_long = false;
  for (; is_among(**at, "hljzt"); ++*at)
    is_long |= **at != 'h';
  if (is_among(**at, "diouxX"))
    return add(found, is_long ? FEP_LONG : FEP_INT);
  // `ll` would mean a long double.
  if (is_among(**at, "aAeEfFgG"))
    return (!is_long || ((*at)[-1] == 'l' && (*at)[-2] != 'l')) &&
           add(found, FEP_DOUBLE);
  if (**at == 'p')
    return add(found, FEP_LONG);
  if (is_among(**at, "cs"))
    return !is_long && add(found, **at == 'c' ? FEP_INT : FEP_STRING);
  return **at == '%';
}

void __fep_read_format(const char *format, struct fep_conversions *found) {
  found->count = 0;
  found->is_pure = true;
  while (found->is_pure && *format)
    if (*format++ == '%') {
      found->is_pure = read_conversion(&format, found);
      format++;
    }
}
