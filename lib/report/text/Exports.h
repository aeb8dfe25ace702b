// The tables and matrices that `fep export` writes. docs/exchange.md describes
// them.

#ifndef FEP_REPORT_TEXT_EXPORTS_H
#define FEP_REPORT_TEXT_EXPORTS_H

#include "results/ScoredRun.h"
#include "support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace fep {

/// What one exported file holds.
struct ExportPart {
  /// The word that `fep export` takes for it, such as `kills`.
  std::string What;
  /// The components to list, for `coverage` and `requirements`.
  std::vector<ComponentRef> Items = {};
  /// Follows `What` in the file's name within a bundle.
  std::string Suffix = {};

  bool isOfMutants() const {
    return What == "kills" || What == "verdicts" || What == "outcomes" ||
           What == "mutants";
  }
};

/// Writes \p P as JSON, or for any other format as CSV.
llvm::Error writeExport(llvm::raw_ostream &OS, Format As, const ExportPart &P,
                        const ScoredRun &Data);

/// Writes every part into \p Folder, with the marks and with the model that
/// `fep import` needs to make a store of them again.
llvm::Error writeBundle(const std::string &Folder, Format As,
                        const ScoredRun &Data);

} // namespace fep

#endif
