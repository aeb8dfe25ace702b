// What the two ways to verify have in common: they start from a mutant's stored
// verdicts.

#ifndef FEP_VERIFY_MUTANTCOLUMN_H
#define FEP_VERIFY_MUTANTCOLUMN_H

#include "verify/Verify.h"

namespace fep {

struct MutantColumn {
  const Mutant *Change = nullptr;
  /// One for each test. That of a test which takes no part is `NotRun`.
  std::vector<Verdict> ByTest;
  /// The verdict that the score rests on: a kill if there is one, and a timeout
  /// only if there is no other. `NotRun` if the run has left that open.
  Verdict Fate = Verdict::NotRun;
};

/// Links each mutant into a program, and runs the tests of the plan on it.
llvm::Expected<Verification> verifyPool(const Results &Stored,
                                        llvm::ArrayRef<MutantColumn> Columns,
                                        const VerifyPlan &Plan);

/// Gives each mutant to the project's own build and test commands.
llvm::Expected<Verification> verifyProject(const Results &Stored,
                                           llvm::ArrayRef<MutantColumn> Columns,
                                           unsigned Jobs);

} // namespace fep

#endif
