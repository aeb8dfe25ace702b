// Turns the tests that a search has found into few and small ones.

#ifndef FEP_GENERATE_POLISH_H
#define FEP_GENERATE_POLISH_H

#include "generate/FaultCheck.h"
#include "generate/OrdinaryRun.h"
#include "generate/search/Trials.h"

namespace fep {

struct PolishTools {
  const TrialGround &On;
  const FaultCheck &Checker;
  OrdinaryRun &Judge;
  /// Shrinking ends at their deadline. The other steps always end their work.
  WorkerSetup Workers;
};

/// The fewest of \p Tests that kill all that they kill, those with the most
/// kills first. Each keeps only the kills that no test before it has.
std::vector<ProvenTest> fewestOf(std::vector<ProvenTest> Tests);

/// Like `fewestOf`, but also shrinks each test while it keeps its kills.
llvm::Expected<std::vector<ProvenTest>> polish(std::vector<ProvenTest> Tests,
                                               const PolishTools &With);

} // namespace fep

#endif
