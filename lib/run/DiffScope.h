// The mutants that `--diff` is about: those in changed code, and those that
// have lost their killer and now live.
//
// Which have lost it shows only once they are tried. So each mutant that the
// last whole run killed, or that a whole run's baseline lacks, is a *suspect*,
// until a kill that is still good or a new one clears it.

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

  /// A value for `--lines` that holds all that can matter, if there is one.
  std::optional<std::string> lines() const;
  /// An earlier run or a baseline tells which mutants had killers.
  bool knowsKillers() const { return Earlier || Request.AcceptedIn; }

  /// Each has a bit for each mutant.
  llvm::BitVector changedIn(const Assembly &Whole) const;
  llvm::Expected<llvm::BitVector> suspectsIn(const Program &Subject) const;

private:
  explicit DiffScope(const MeasureRequest &Request) : Request(Request) {}

  const MeasureRequest &Request;
  /// By file.
  std::map<std::string, std::vector<LineRange>> Changed;
  /// Other lines or other paths than those may have changed with them.
  bool ReachesFar = false;

  std::unique_ptr<StoreReader> Earlier;
  /// It was made at the revision that the diff starts from.
  bool IsEarlierOfBase = false;
};

/// \p Ranges as a value for `--lines`, unless that would be too long.
std::optional<std::string>
linesOption(const std::map<std::string, std::vector<LineRange>> &Ranges);

} // namespace fep

#endif
