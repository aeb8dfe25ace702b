// How the page arranges a program: its files, the sites in them, and the blocks
// of JSON that hold the sites' details.

#ifndef FEP_REPORT_PAGE_LAYOUT_H
#define FEP_REPORT_PAGE_LAYOUT_H

#include "model/Program.h"
#include "report/page/ShownText.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace fep::page {

struct ShownFile {
  /// The path "" collects everything that was imported with no location.
  std::string Path;
  /// Missing if the results were imported without their sources.
  std::optional<ShownText> Source;
};

/// A place where the page lists mutants: a statement, or a line with mutants
/// that belong to no statement. It is unrelated to a site of a schema.
struct Site {
  Location Where;
  std::vector<size_t> Mutants;
};

struct Layout {
  explicit Layout(const Program &Subject);

  /// The index in `Files` of a site's or a mutant's file.
  size_t fileAt(const Location &Where) const { return Paths.at(Where.File); }

  /// Sorted by path. Each file has a site or a mutant.
  std::vector<ShownFile> Files;
  /// The statements come first, in their order.
  std::vector<Site> Sites;
  /// Each block lists the sites whose details the browser unpacks together.
  std::vector<std::vector<size_t>> Blocks;

  llvm::StringMap<size_t> Paths;
};

} // namespace fep::page

#endif
