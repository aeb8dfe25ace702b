// Source text as the page shows it.

#ifndef FEP_REPORT_PAGE_SHOWNTEXT_H
#define FEP_REPORT_PAGE_SHOWNTEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep::page {

/// The text is escaped as by `printable`, except that tabs stay and every line
/// break becomes `\n`.
struct ShownText {
  explicit ShownText(llvm::StringRef Source = "");

  std::string Text;
  /// For each byte of the source, and for the source's end, its offset in
  /// `Text`.
  std::vector<unsigned> Offsets;
};

} // namespace fep::page

#endif
