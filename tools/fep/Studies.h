// Carries out a study, for `fep study` and for the HTML report.

#ifndef FEP_FEP_STUDIES_H
#define FEP_FEP_STUDIES_H

#include "Targets.h"
#include "common/CommonOptions.h"
#include "study/Experiment.h"

namespace fep {

struct StudyKind {
  const char *Name;
  const char *Title;
  std::unique_ptr<Experiment> (*Make)(Design);
  /// The paper's.
  unsigned Repeats;
  const char *Criterion;
  enum class Need : uint8_t { Coverage, Feps, KillsByFunction } Needs;
  /// The options that it takes, of those that not every study does.
  std::vector<llvm::StringRef> Options;

  bool takes(llvm::StringRef Option) const {
    return llvm::is_contained(Options, Option);
  }
};

llvm::ArrayRef<StudyKind> allStudies();
std::vector<std::string> studyNames();
/// \p Name is one of those.
const StudyKind &studyNamed(llvm::StringRef Name);

/// Where a program's results are. What is not given is "".
struct StudySource {
  std::string Store = {}, Matrix = {}, Faults = {}, Feps = {};
  std::string Name = {};
};

/// Where \p Plan has no repeats or criterion, it takes the paper's. All that it
/// reads is protected in \p Files.
llvm::Expected<Paper> conduct(const StudyKind &Kind, Design Plan,
                              llvm::ArrayRef<StudySource> Sources,
                              const CommonOptions &Common, Targets &Files);

} // namespace fep

#endif
