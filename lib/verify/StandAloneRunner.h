// Runs stand-alone builds on tests, building them as they are needed.

#ifndef FEP_VERIFY_STANDALONERUNNER_H
#define FEP_VERIFY_STANDALONERUNNER_H

#include "contract/case_events.h"
#include "sandbox/Workers.h"
#include "support/Progress.h"
#include "support/ScratchFolder.h"
#include "verify/Builder.h"
#include "verify/Sanitizers.h"

namespace fep {

/// One mutant, or the original, on one test.
struct CellToRun {
  /// Null for the original.
  const Mutant *Change = nullptr;
  size_t TestIndex = 0;
  /// The cell's stored verdict. `NotRun` for the original.
  Verdict Stored = Verdict::NotRun;
};

struct Observation {
  /// The verdict, by comparison with the stand-alone original. `NotRun` if the
  /// build failed.
  Verdict Result = Verdict::NotRun;
  /// A digest of all that the test can see. None if the run was stopped.
  std::optional<uint64_t> Digest;
  Findings Reports;
  /// The compiler's first error.
  std::string BuildError;
};

/// The seconds after which a run counts as a hang.
struct Allowance {
  double Cpu = 0;
  /// This limit catches a run that waits rather than computes.
  double Wall = 0;

  bool admits(const Running &Now) const {
    return !Now.IsDeadlocked && Now.CpuSeconds < Cpu && Now.WallSeconds < Wall;
  }
};

/// The line of a build's output that best explains why it failed.
std::string firstError(llvm::StringRef Messages);

/// Whether \p Run, a run of the stand-alone original, gives the stored result.
bool reproduces(const Outcome &Run, const History &Past);

/// The error for an original that gives the stored result on no test.
/// \p Example is one of those tests.
llvm::Error reproducesNothing(const Provenance &From, const Test &Example);

Launch standAloneLaunch(const Provenance &From, const Binary &Program);

/// The test that must be run to get a verdict for the test at \p Index. For
/// most cases that is their whole program. For any other test it is the test
/// itself.
size_t testThatRuns(const Results &Stored, size_t Index);

class StandAloneRunner {
public:
  StandAloneRunner(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                   unsigned Jobs, const ScratchFolder &Scratch)
      : Stored(Stored), LinkFlags(LinkFlags), Jobs(Jobs), Scratch(Scratch) {}

  /// Runs the original on \p Tests. Those are the reference runs with which
  /// mutants are then compared.
  llvm::Error runOriginal(llvm::ArrayRef<size_t> Tests);
  const Outcome &reference(size_t TestIndex) const {
    return References.at(TestIndex);
  }

  /// Runs each cell of \p Trials, and returns an observation for each. The
  /// cells of one mutant should be adjacent, so that they share one build.
  llvm::Expected<std::vector<Observation>>
  observe(llvm::ArrayRef<CellToRun> Trials, Flavor Kind);

  /// Returns the builder for \p Kind, and builds the original on first use. If
  /// that build fails, it is an error for `AsMeasured`, and only a warning for
  /// the other flavors.
  llvm::Expected<Builder &> builder(Flavor Kind);

  /// The verdict of each of \p Tests on a program that the caller has built.
  /// \p Allow gives the limits on time. Its argument is the original's run of
  /// the test, or for a case the run of its whole program.
  llvm::Expected<std::map<size_t, Verdict>>
  judgeAll(const Binary &Program, llvm::ArrayRef<size_t> Tests,
           llvm::function_ref<Allowance(const Outcome &)> Allow,
           Progress &Shown) const;

private:
  using Binaries = std::map<const Mutant *, Binary>;

  WorkerSetup workers(const Binary &Program) const;
  Test testFor(size_t Index, const Binary &Program) const;
  llvm::Error build(Binaries &Batch, Flavor Kind, const ScratchFolder &Folder);
  llvm::Error observeBatch(llvm::ArrayRef<CellToRun> Trials, Binaries Batch,
                           Flavor Kind, llvm::MutableArrayRef<Observation> Out,
                           Progress &Shown);
  /// Fills in `CaseKeys` for those of \p Tests that have observed cases.
  llvm::Error learnCases(llvm::ArrayRef<size_t> Tests, const Binary &Original);
  /// The verdicts of \p Tests, which all come from one run.
  llvm::Expected<std::vector<Verdict>> judgeRun(Sandbox &Box,
                                                llvm::ArrayRef<size_t> Tests,
                                                const Binary &Program,
                                                Allowance Most) const;
  llvm::Expected<Outcome> run(Sandbox &Box, size_t TestIndex,
                              const Binary &Program, Flavor Kind,
                              Allowance Most) const;

  const Results &Stored;
  llvm::ArrayRef<std::string> LinkFlags;
  unsigned Jobs;
  const ScratchFolder &Scratch;
  std::map<Flavor, std::unique_ptr<Builder>> Builders;
  std::map<size_t, Outcome> References;
  /// How the cases of each test end in the stand-alone original.
  std::map<size_t, std::vector<fep_case_key>> CaseKeys;
};

} // namespace fep

#endif
