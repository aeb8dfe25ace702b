// Trivial compiler equivalence, a function at a time. A mutant whose function
// optimizes to the original's code is equivalent. Mutants whose functions
// optimize to the same code as each other are duplicates. docs/equivalents.md
// says what that proves.
//
// Headers cost more to parse than a function does to compile, so one parse
// holds many renamed copies of a file's functions, each with one mutant. Where
// a copy might not mean what the function does, each mutant is compiled by
// itself, in the function's own place.

#ifndef FEP_EQUIVALENCE_SEARCH_H
#define FEP_EQUIVALENCE_SEARCH_H

#include "model/Results.h"
#include "support/Clock.h"
#include "support/InterruptHook.h"
#include <memory>

namespace fep {

struct SearchRequest {
  const Program &Subject;
  const Provenance &From;
  /// The path of the measured program. A header that is newer than this file is
  /// not the one that the program was built from.
  std::string Executable;
  unsigned Jobs = 1;
  /// No batch of mutants is begun after this time, or after Ctrl-C.
  Clock::time_point Deadline = Clock::time_point::max();

  bool isLate() const { return Clock::now() >= Deadline || isStopRequested(); }
};

/// A search that can be given its mutants a few at a time. It never fails: a
/// mutant that cannot be compared has no twin.
class TwinSearch {
public:
  /// \p Possible are the indices of all the mutants that `add` may be given.
  TwinSearch(const SearchRequest &Request, llvm::ArrayRef<size_t> Possible);
  ~TwinSearch();

  /// Compares those of \p Candidates that it has not been given before.
  void add(llvm::ArrayRef<size_t> Candidates);
  /// The twins among all the candidates so far.
  Comparison found() const;
  /// Warns of the candidates that could not be compared.
  void warnOfGaps() const;

private:
  class Work;
  std::unique_ptr<Work> Own;
};

} // namespace fep

#endif
