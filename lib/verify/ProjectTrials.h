// Tries one patch after another on a copy of a project. Each such trial builds
// with the project's own command, and runs the project's own tests.
//
// A trial starts from the files of the original's build. So only what the patch
// touches is compiled, and nothing that an earlier mutant did is left.

#ifndef FEP_VERIFY_PROJECTTRIALS_H
#define FEP_VERIFY_PROJECTTRIALS_H

#include "verify/OwnCommands.h"
#include "verify/Sanitizers.h"
#include "verify/SavedTree.h"

namespace fep {

struct TrialResult : SuiteResult {
  /// If the build has failed or hung, this says so, and no test has a result.
  /// `Whole` is `NotRun` if the patched file itself does not compile.
  std::string BuildError = {};
  Findings Reports = {};
};

struct TrialOptions {
  /// A thorough trial uses nothing that an earlier build made, and has more
  /// time. It also leaves the heap unfilled, since filling a huge block takes
  /// seconds.
  bool IsThorough = false;
  /// The one stored test to run.
  std::optional<size_t> Only = {};
};

class ProjectTrials {
public:
  /// \p Home is a new folder.
  ProjectTrials(const Results &Stored, const std::string &Home, unsigned Jobs);

  /// Copies the project, and fails unless the original builds and passes.
  llvm::Error setUp();
  /// Gives later trials the flavor \p Wanted. Returns false, with a warning, if
  /// the original does not build in that flavor.
  llvm::Expected<bool> setFlavor(Flavor Wanted);

  /// Like `setFlavor`, for the run's own flags, with each string \p Bytes
  /// further on.
  llvm::Expected<bool> shiftStrings(unsigned Bytes);
  void setDeadline(std::optional<Clock::time_point> Time) {
    Copy.setDeadline(Time);
  }

  /// \p Patch is empty for the original.
  llvm::Expected<TrialResult> run(llvm::ArrayRef<SourceFile> Patch,
                                  TrialOptions How = {});

  /// The project's test command, as messages show it.
  std::string testCommand() const;

private:
  llvm::Expected<TrialResult> buildOriginal();
  llvm::Error chooseMakeTarget();
  llvm::Error apply(llvm::ArrayRef<SourceFile> Patch) const;
  llvm::Expected<TrialResult> build(double Seconds,
                                    bool MayDownload = false) const;
  llvm::Expected<TrialResult> test(double Seconds, TrialOptions How) const;
  bool isOfCheckout(const std::string &Path) const;
  bool isLinkedByBuild(const std::string &Path) const;

  const Results &Stored;
  ProjectCopy Copy;
  SavedTree Configured, Built;
  OwnCommands Commands;
  Flavor Kind = Flavor::AsMeasured;
  /// Whether the runner skips the tests that were set aside. False if the other
  /// tests need them.
  bool OmitsSetAside = true;
  /// False if the build cannot continue from its saved files, so that each
  /// trial must build from nothing.
  bool IsIncremental = true;
  /// The build downloads something. Only the original's build may do that, so
  /// no trial can build from nothing.
  bool Downloads = false;
  /// How long the original took to build and to test.
  double BuildSeconds = 0, TestSeconds = 0;
};

} // namespace fep

#endif
