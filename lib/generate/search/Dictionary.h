// Words and numbers that the program may be looking for in its input.

#ifndef FEP_GENERATE_SEARCH_DICTIONARY_H
#define FEP_GENERATE_SEARCH_DICTIONARY_H

#include "model/Program.h"

namespace fep {

struct Dictionary {
  /// Both are sorted, and never empty. The numbers are decimal texts.
  std::vector<std::string> Words, Numbers;

  /// The literals of \p Subject's sources, and the limits of C's integers.
  static Dictionary of(const Program &Subject);
  void addNumbers(llvm::ArrayRef<int64_t> More);
};

} // namespace fep

#endif
