// Finds the mutants that `--diff` is about: those in changed code, and those
// that a test used to kill and that now live.
//
// Only a run shows which mutants have lost their killer. So a mutant is a
// *suspect* if the last whole run killed it, or if a whole run's baseline does
// not list it. A kill clears a suspect, whether it is reused or new.

#ifndef FEP_RUN_DIFFSCOPE_H
#define FEP_RUN_DIFFSCOPE_H

#include "change/Git.h"
#include "model/Unit.h"
#include "run/Request.h"
#include "store/Store.h"

namespace fep {

class DiffScope {
public:
  static llvm::Expected<DiffScope> of(const MeasureRequest &Request);

  /// A value for `--lines` that holds every line whose mutants can matter,
  /// for a program that is built for this run alone. Returns nothing if mutants
  /// may matter anywhere, or if the value would be too long.
  std::optional<std::string> lines() const;
  /// Whether it is known which mutants had killers at the diff's revision. A
  /// whole run of other code still gives suspects, but may miss some.
  bool knowsKillers() const;

  /// Both return a bit for each mutant: the first for those in changed code,
  /// the second for the suspects.
  llvm::BitVector changedIn(const Assembly &Whole) const;
  llvm::Expected<llvm::BitVector> suspectsIn(const Program &Subject) const;

private:
  explicit DiffScope(const MeasureRequest &Request) : Request(Request) {}

  const MeasureRequest &Request;
  /// The changed lines, by file.
  std::map<std::string, std::vector<LineRange>> Changed;
  /// The change may affect lines that `Changed` lacks, since it touches a
  /// macro's definition or a file outside the current folder.
  bool ReachesFar = false;

  std::unique_ptr<StoreReader> Earlier;
  /// The run `Earlier` was made at the revision that the diff starts from.
  bool IsEarlierOfBase = false;
};

/// \p Ranges as a value for `--lines`, unless that would be too long.
std::optional<std::string>
linesOption(const std::map<std::string, std::vector<LineRange>> &Ranges);

} // namespace fep

#endif
