// Reads what the runtime observed of the cases in a test program, and gives
// each case its verdict.
//
// Such a case has no run of its own. Its verdict comes from what it does in the
// run of its whole program.

#ifndef FEP_ENGINE_CASES_H
#define FEP_ENGINE_CASES_H

#include "engine/Session.h"

namespace fep {

/// A case that the original ran. contract/case_events.h has the kinds.
struct AnnouncedCase {
  std::string Name;
  fep_case_kind Kind = FEP_ANNOUNCED;
  /// An inferred case "fails" if it cannot serve, as when it does not end.
  bool Fails = false;
  uint64_t Steps = 0;
  double Seconds = 0;
  /// The numbers of the slots that hold the case's probes, one for each time
  /// that it ran. See `FEP_SLOTS_SUFFIX`.
  std::vector<uint32_t> Slots = {};

  /// The rest is for inferred cases. This is the slot of the call or the run
  /// within which a call was made, or 0.
  uint32_t Outer = 0;
  uint64_t Ending = 0;
  /// When it ended, in nanoseconds of the steady clock.
  int64_t EndTime = 0;
  /// For a run, its name without the number of a repeat.
  std::string CommandLine = {};
  /// For a run, whether the program announced cases of its own.
  bool HasOwnCases = false;

  bool isInferred() const { return Kind >= FEP_FUNCTION_CALL; }
};

/// Parses the contents of `FEP_CASES_FILE`. The announced cases that ended come
/// first, in the order in which each first ended. Then comes each call and each
/// run that might be a case, in the order in which they began.
std::vector<AnnouncedCase> readCaseLog(llvm::StringRef Bytes);

/// The table by which a session finds a case from its name. The cases are
/// numbered from 1, in their order.
std::vector<fep_case_key> caseKeysOf(llvm::ArrayRef<AnnouncedCase> Cases);

/// Runs \p Whole with no mutant, and returns the keys of its cases \p Names.
/// Those that ended as inferred cases have that kind and ending. A run's ending
/// has its output only if the test reads that. The names lack the prefix
/// `program/`.
llvm::Expected<std::vector<fep_case_key>>
learnCaseKeys(Sandbox &Box, const Target &Program, const Test &Whole,
              llvm::ArrayRef<std::string> Names, uint64_t StackBytes = 0);

/// The verdict of case \p Number in one run of a mutant. \p Results is the
/// run's `fep_case_results`, and \p Whole is the verdict of the whole test.
///
/// A case kills only if the whole test does. The verdict is `NotRun` if the run
/// never got to the case. It is `Uninfected` if the case passed and the mutant
/// did not part from the original within it.
///
/// An inferred case can fail unseen. So if the test fails, one that the mutant
/// infected is `NotRun` if it wrote what fep cannot compare, or if no case
/// shows why the test failed.
Verdict verdictOfCase(llvm::StringRef Results, unsigned Number, Verdict Whole);
/// Whether case \p Number reported a failure or crashed, even if the whole test
/// then passed. An inferred case reports nothing: it may end otherwise than the
/// original's in a way that the test allows.
bool hasCaseFailed(llvm::StringRef Results, unsigned Number);

/// Runs the project's test \p Whole once, on a stand-alone build: one that was
/// compiled with the pass `FepCases` and has no schemas. Returns the verdict of
/// each of the cases \p Keys by number, and then the verdict of \p Whole.
llvm::Expected<std::vector<Verdict>>
judgeCasesStandAlone(Sandbox &Box, const Target &Program, const Test &Whole,
                     llvm::ArrayRef<fep_case_key> Keys, Watcher MayGoOn);

} // namespace fep

#endif
