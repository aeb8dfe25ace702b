// Gives mutants to the prover, on all cores. docs/equivalents.md says what a
// proof means.

#ifndef FEP_EQUIVALENCE_PROOFS_H
#define FEP_EQUIVALENCE_PROOFS_H

#include "equivalence/Search.h"
#include <map>

namespace fep {

struct ProofResults {
  /// Some candidates were not tried.
  bool RanOutOfTime = false;
  /// By the index of the mutant.
  std::map<size_t, Proof> Proved;
  /// Numbers from the states in which other mutants may differ.
  std::vector<int64_t> Counterexamples;
};

/// Never fails: a mutant that cannot be compiled or modelled is not proved.
ProofResults proveEquivalent(const SearchRequest &Request,
                             llvm::ArrayRef<size_t> Candidates);

} // namespace fep

#endif
