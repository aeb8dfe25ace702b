// Reads what the runtime observed of the cases in a test program, and gives
// each case its verdict.
//
// Such a case has no run of its own. Its verdict comes from what it does in the
// run of its whole program.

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
  /// The numbers of the slots that hold the case's probes, one for each time
  /// that it ran. See `FEP_SLOTS_SUFFIX`.
  std::vector<uint32_t> Slots = {};
};

/// Parses the contents of `FEP_CASES_FILE`. The cases come in the order in
/// which each first ended.
std::vector<AnnouncedCase> readCaseLog(llvm::StringRef Bytes);

/// The table by which a session finds a case's number from its name. The cases
/// are numbered from 1, in the order of \p Names.
std::vector<fep_case_key> caseKeysOf(llvm::ArrayRef<std::string> Names);

/// The verdict of case \p Number in one run of a mutant. \p Results is the
/// run's `fep_case_results`, and \p Whole is the verdict of the whole test.
///
/// A case kills only if the whole test does. The verdict is `NotRun` if the run
/// never got to the case. It is `Uninfected` if the case passed and the mutant
/// did not part from the original within it.
Verdict verdictOfCase(llvm::StringRef Results, unsigned Number, Verdict Whole);
/// Whether case \p Number reported a failure or crashed, even if the whole test
/// then passed.
bool hasCaseFailed(llvm::StringRef Results, unsigned Number);

/// Runs the project's test \p Whole once, on a stand-alone build: one that was
/// compiled with the pass `FepCases` and has no schemas. Returns the verdict of
/// each of the cases \p Names, and then the verdict of \p Whole. The names lack
/// the prefix `program/`. \p How may add environment variables.
llvm::Expected<std::vector<Verdict>>
judgeCasesStandAlone(Sandbox &Box, const Launch &How, const Test &Whole,
                     llvm::ArrayRef<std::string> Names, Watcher MayGoOn);

} // namespace fep

#endif
