// Finds and writes decimal numbers in the bytes of an input.

#ifndef FEP_GENERATE_SEARCH_NUMERALS_H
#define FEP_GENERATE_SEARCH_NUMERALS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep {

struct Numeral {
  size_t Offset = 0, Length = 0;
  /// This type holds every 64-bit integer, and every `double`.
  long double Value = 0;
  /// It has a point or an exponent.
  bool IsReal = false;
};

/// The numbers in \p Text, such as `12`, `-7` and `1.5e3`, in order.
std::vector<Numeral> numeralsIn(llvm::StringRef Text);

/// The shortest text that reads back as \p Value, or as the nearest `double`.
std::string numeralOf(long double Value);

} // namespace fep

#endif
