// The cases of a test program, as the runtime observes them. A case has no run
// of its own: its verdict is what it does in the run of its whole program.

#ifndef FEP_ENGINE_CASES_H
#define FEP_ENGINE_CASES_H

#include "engine/Session.h"

namespace fep {

/// A case that the original ran to its end.
struct AnnouncedCase {
  std::string Name;
  bool IsOfGoogleTest = false;
  bool Fails = false;
  uint64_t Steps = 0;
  double Seconds = 0;
  /// Of its probes; one for each time that it ran.
  std::vector<uint32_t> Slots = {};
};

/// The cases in the bytes of `FEP_CASES_FILE`, in the order of their first
/// ends.
std::vector<AnnouncedCase> readCaseLog(llvm::StringRef Bytes);

/// What a session needs in order to number the cases \p Names from 1.
std::vector<fep_case_key> caseKeysOf(llvm::ArrayRef<std::string> Names);

/// The verdict of case \p Number in a run that left the `fep_case_results`
/// \p Results, and whose whole test has the verdict \p Whole. A case kills only
/// if that does. It is `NotRun` if the run never got to the case, and
/// `Uninfected` if the case passed and the mutant did not part within it.
Verdict verdictOfCase(llvm::StringRef Results, unsigned Number, Verdict Whole);
/// Whether the case itself reported a failure, whatever became of that.
bool hasCaseFailed(llvm::StringRef Results, unsigned Number);

/// Runs the project's test \p Whole once, on a build that has `FepCases` and no
/// mutants built in. Gives the verdict of each of the cases \p Names, which
/// lack the `program/` of their tests, and then that of \p Whole. \p How may
/// add variables.
llvm::Expected<std::vector<Verdict>>
judgeCasesStandAlone(Sandbox &Box, const Launch &How, const Test &Whole,
                     llvm::ArrayRef<std::string> Names, Watcher MayGoOn);

} // namespace fep

#endif
