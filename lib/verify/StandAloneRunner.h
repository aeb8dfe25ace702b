// Runs stand-alone builds on tests, building them as they are needed.

#ifndef FEP_VERIFY_STANDALONERUNNER_H
#define FEP_VERIFY_STANDALONERUNNER_H

#include "sandbox/Workers.h"
#include "support/Progress.h"
#include "support/ScratchFolder.h"
#include "verify/Builder.h"
#include "verify/Sanitizers.h"

namespace fep {

struct CellToRun {
  /// Null for the original.
  const Mutant *Change = nullptr;
  size_t TestIndex = 0;
  /// `NotRun` for the original.
  Verdict Stored = Verdict::NotRun;
};

struct Observation {
  /// Against the stand-alone original. `NotRun` if the build failed.
  Verdict Result = Verdict::NotRun;
  /// Of all that the test can see, unless the run was stopped.
  std::optional<uint64_t> Digest;
  Findings Reports;
  /// The compiler's first error.
  std::string BuildError;
};

/// The seconds after which a run counts as a hang.
struct Allowance {
  double Cpu = 0;
  /// For a run that waits rather than computes.
  double Wall = 0;

  bool admits(const Running &Now) const {
    return !Now.IsDeadlocked && Now.CpuSeconds < Cpu && Now.WallSeconds < Wall;
  }
};

/// The line of a build's output that says most of why it failed.
std::string firstError(llvm::StringRef Messages);

/// The stand-alone original's \p Run gives what was stored.
bool reproduces(const Outcome &Run, const History &Past);

/// The error for an original that does so on no test, such as \p Example.
llvm::Error reproducesNothing(const Provenance &From, const Test &Example);

Launch standAloneLaunch(const Provenance &From, const Binary &Program);

/// The test in whose run the one at \p Index gets its verdict: for most cases
/// their program, and otherwise itself.
size_t testThatRuns(const Results &Stored, size_t Index);

class StandAloneRunner {
public:
  StandAloneRunner(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                   unsigned Jobs, const ScratchFolder &Scratch)
      : Stored(Stored), LinkFlags(LinkFlags), Jobs(Jobs), Scratch(Scratch) {}

  /// Runs the original on \p Tests, as the reference for their trials.
  llvm::Error runOriginal(llvm::ArrayRef<size_t> Tests);
  const Outcome &reference(size_t TestIndex) const {
    return References.at(TestIndex);
  }

  /// One observation for each trial. A mutant's trials should be adjacent, to
  /// share one build.
  llvm::Expected<std::vector<Observation>>
  observe(llvm::ArrayRef<CellToRun> Trials, Flavor Kind);

  /// Fails if the original does not build as it was measured.
  llvm::Expected<Builder &> builder(Flavor Kind);

  /// The verdict of each of \p Tests on a program that the caller has built.
  /// \p Allow gets the original's run of the test, or of a case's program.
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
};

} // namespace fep

#endif
