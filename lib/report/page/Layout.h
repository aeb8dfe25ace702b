// How the page arranges a program: files, the sites in them, and blocks.

#ifndef FEP_REPORT_PAGE_LAYOUT_H
#define FEP_REPORT_PAGE_LAYOUT_H

#include "model/Program.h"
#include "report/page/ShownText.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace fep::page {

struct ShownFile {
  /// "" for all that was imported with no place.
  std::string Path;
  /// Imported results may have none.
  std::optional<ShownText> Source;
};

/// A statement, or else those mutants of a line that belong to none.
struct Site {
  Location Where;
  std::vector<size_t> Mutants;
};

struct Layout {
  explicit Layout(const Program &Subject);

  /// The index in `Files` of a site's or a mutant's file.
  size_t fileAt(const Location &Where) const { return Paths.at(Where.File); }

  /// By path. Each has a site or a mutant.
  std::vector<ShownFile> Files;
  /// The statements come first, in their order.
  std::vector<Site> Sites;
  /// The sites whose details are unpacked together.
  std::vector<std::vector<size_t>> Blocks;

  llvm::StringMap<size_t> Paths;
};

} // namespace fep::page

#endif
