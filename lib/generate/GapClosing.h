// Finds tests for what a coverage criterion lacks. The search keeps each input
// that sets a new probe, so its corpus covers all that it has reached.

#ifndef FEP_GENERATE_GAPCLOSING_H
#define FEP_GENERATE_GAPCLOSING_H

#include "generate/Generate.h"
#include "generate/Polish.h"
#include "generate/search/Explorer.h"
#include "results/ScoredRun.h"

namespace fep {

/// The gaps of \p Request's criterion, within its places. For `mcdc-unique`
/// they are all the evaluations that a decision with a gap lacks, since the one
/// that `fep show` proposes may be infeasible.
std::vector<ComponentRef> gapsWithin(const GenerateRequest &Request,
                                     const ScoredRun &Stored);

class GapCloser {
public:
  /// \p Gaps are components of \p Stored. The search runs \p Built.
  GapCloser(llvm::ArrayRef<ComponentRef> Gaps, const Program &Stored,
            const Program &Built);

  /// Ends once no gap is open, at the deadline, or after \p MostInputs.
  llvm::Error search(Explorer &Search, const Corpus &Learnt,
                     const PolishTools &With, uint64_t MostInputs);
  /// Shrinks the tests until the deadline, and drops those that later ones make
  /// needless.
  llvm::Error polish(const PolishTools &With);

  struct Closer {
    ProvenTest Test;
    /// The gaps that it closes, and that no test before it does.
    std::vector<ComponentRef> Closes;
  };
  llvm::ArrayRef<Closer> tests() const { return Tests; }

private:
  llvm::Error judge(llvm::ArrayRef<Input> Inputs, const PolishTools &With);

  std::set<ComponentRef> Open;
  std::vector<Closer> Tests;
};

} // namespace fep

#endif
