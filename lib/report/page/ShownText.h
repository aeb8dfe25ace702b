// Source text as the page shows it.

#ifndef FEP_REPORT_PAGE_SHOWNTEXT_H
#define FEP_REPORT_PAGE_SHOWNTEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep::page {

/// It is `printable`, but keeps its tabs, and each line ends in `\n`.
struct ShownText {
  explicit ShownText(llvm::StringRef Source = "");

  std::string Text;
  /// Where each byte of the source, and its end, is in `Text`.
  std::vector<unsigned> Offsets;
};

} // namespace fep::page

#endif
