// Trivial compiler equivalence, a function at a time: a mutant whose function
// optimizes to the original's code is equivalent, and mutants that optimize to
// each other's are duplicates. docs/equivalents.md says what that proves.
//
// Headers cost more to parse than a function does to compile, so one parse
// holds many renamed copies of a function, each with one mutant. Where a copy
// might not mean what the function does, each mutant is compiled in its place.

#ifndef FEP_EQUIVALENCE_SEARCH_H
#define FEP_EQUIVALENCE_SEARCH_H

#include "model/Results.h"
#include "support/Clock.h"

namespace fep {

struct SearchRequest {
  const Program &Subject;
  const Provenance &From;
  /// The measured program. Headers that are newer are not what it was made of.
  std::string Executable;
  unsigned Jobs = 1;
  /// No batch of mutants is begun after it.
  Clock::time_point Deadline = Clock::time_point::max();
};

/// Compares the mutants \p Candidates, which are in order. It never fails: a
/// mutant that cannot be compared has no twin.
Comparison findTwins(const SearchRequest &Request,
                     llvm::ArrayRef<size_t> Candidates);

} // namespace fep

#endif
