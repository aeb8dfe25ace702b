// Chooses which calls of test functions, and which runs of programs, are the
// cases of a test. contract/case_events.h says what an inferred case is.
//
// No two chosen cases nest, each executes measured code, and a test gets them
// only if it then has two cases or more. The smaller unit is preferred: a
// framework's cases or the test functions of a program before that program's
// run, and the functions of a suite before the suite.

#ifndef FEP_RUN_INFERREDCASES_H
#define FEP_RUN_INFERREDCASES_H

#include "run/Preparation.h"

namespace fep {

using RecordedCase = std::pair<AnnouncedCase, ProbeSets>;

/// The announced cases among \p Recorded, and the best of the inferred ones.
/// Each has the probes of all that lay within it.
std::vector<RecordedCase> chooseCases(llvm::ArrayRef<RecordedCase> Recorded);

/// Runs once more each of the tests \p Chosen whose cases would include runs of
/// programs. A run that then has another name or exit code cannot be a case. If
/// only its output differs, that is not compared. Notes both in `Announced`.
/// Fails with `OutOfTime` if the budget ends first.
llvm::Error checkRunsRepeat(Prepared &Out, llvm::ArrayRef<size_t> Chosen);

} // namespace fep

#endif
