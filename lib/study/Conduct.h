// Carries out a study, for `fep study` and for the HTML report: loads each
// subject, gives it to the experiment, and records where the results came from.

#ifndef FEP_STUDY_CONDUCT_H
#define FEP_STUDY_CONDUCT_H

#include "results/OutputGuard.h"
#include "study/experiments/Experiment.h"

namespace fep {

struct StudyKind {
  const char *Name;
  const char *Title;
  std::unique_ptr<Experiment> (*Make)(StudyDesign);
  /// The paper's number of repeats and its criterion, which are the defaults.
  unsigned Repeats;
  const char *Criterion;
  /// What the study needs to know of a subject.
  enum class Need : uint8_t { Coverage, Feps, KillsByFunction } Needs;
  /// The options of `fep study` that this study takes, apart from those that
  /// every
  /// study takes.
  std::vector<llvm::StringRef> Options;

  bool takes(llvm::StringRef Option) const {
    return llvm::is_contained(Options, Option);
  }
};

llvm::ArrayRef<StudyKind> allStudies();
std::vector<std::string> studyNames();
/// \p Name must be one of `studyNames()`.
const StudyKind &studyNamed(llvm::StringRef Name);

/// Where one subject's results are: in a store, or in a matrix of coverage. A
/// path or name that the user did not give is "".
struct StudySource {
  std::string Store = {}, Matrix = {}, Faults = {}, Feps = {};
  std::string Name = {}, FaultNotes = {};
};

/// Runs the study on \p Jobs threads. If \p Plan has no repeats or no
/// criterion, the paper's are used. \p Version is that of the running fep.
/// Every file that the study reads becomes protected in \p Files.
llvm::Expected<Paper> conduct(const StudyKind &Kind, StudyDesign Plan,
                              llvm::ArrayRef<StudySource> Sources,
                              unsigned Jobs, const std::string &Version,
                              OutputGuard &Files);

} // namespace fep

#endif
