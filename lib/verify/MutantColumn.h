// The two ways to verify, for a pool and for a project. Both start from a
// mutant's column of the matrix: its stored verdict on each test.

#ifndef FEP_VERIFY_MUTANTCOLUMN_H
#define FEP_VERIFY_MUTANTCOLUMN_H

#include "verify/Verify.h"

namespace fep {

struct MutantColumn {
  const Mutant *Change = nullptr;
  /// The mutant's verdict on each test. It is `NotRun` for a test that takes no
  /// part.
  std::vector<Verdict> ByTest;
  /// The verdict that the score rests on. It is a kill if any test kills the
  /// mutant, and a timeout only if there is no other kill. It is `NotRun` if
  /// the run has left the fate open.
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
