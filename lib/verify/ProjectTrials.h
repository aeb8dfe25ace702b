// Tries one patch after another on a copy of a project: it builds with the
// project's own command, and runs the project's own tests.
//
// Each trial starts from the files of the original's build, so only what the
// patch touches is compiled, and nothing that a mutant did is left.

#ifndef FEP_VERIFY_PROJECTTRIALS_H
#define FEP_VERIFY_PROJECTTRIALS_H

#include "verify/OwnCommands.h"
#include "verify/Sanitizers.h"
#include "verify/SavedTree.h"

namespace fep {

struct TrialResult : SuiteResult {
  /// Why there is no result of any test, if the build has failed or hung.
  /// `Whole` is `NotRun` if the patched file itself does not compile.
  std::string BuildError = {};
  Findings Reports = {};
};

struct TrialOptions {
  /// It uses nothing that an earlier build made, and has more time. Its heap is
  /// the ordinary one, since filling a huge block takes seconds.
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
  /// Has later trials be as \p Wanted. Returns false, with a warning, if the
  /// original does not build so.
  llvm::Expected<bool> setFlavor(Flavor Wanted);

  /// \p Patch is empty for the original.
  llvm::Expected<TrialResult> run(llvm::ArrayRef<SourceFile> Patch,
                                  TrialOptions How = {});

  /// The project's test command, for people.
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
  /// False if the tests that count need those that were set aside.
  bool OmitsSetAside = true;
  /// False if the build cannot go on from what is saved of it.
  bool IsIncremental = true;
  /// Only the original's build may download, so no other can start afresh.
  bool Downloads = false;
  /// What the original took.
  double BuildSeconds = 0, TestSeconds = 0;
};

} // namespace fep

#endif
