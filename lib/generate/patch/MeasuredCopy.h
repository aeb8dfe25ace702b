// A copy of the project that is built with mutants, as `fep run` builds it, but
// with other files of tests. The user's own store and build stay as they are.

#ifndef FEP_GENERATE_PATCH_MEASUREDCOPY_H
#define FEP_GENERATE_PATCH_MEASUREDCOPY_H

#include "generate/patch/Stage.h"
#include "run/Request.h"

namespace fep {

class MeasuredCopy {
public:
  /// \p Again asks for the stored run once more, with a new store.
  explicit MeasuredCopy(MeasureRequest Again) : Again(std::move(Again)) {}

  /// Builds with \p Files, and sets what \p Into needs to know of that build.
  /// Returns the project's tests.
  llvm::Expected<std::vector<Test>> buildWith(std::vector<SourceFile> Files,
                                              Theatre &Into);

  struct Trial {
    /// The project's tests that fail with no mutant. If there are any, no
    /// mutant is tried.
    std::vector<Test> Failing;
    std::set<std::string> Killed;
  };
  /// Builds with \p Files, and runs the project's tests on the mutants \p Ids.
  llvm::Expected<Trial> tryWith(std::vector<SourceFile> Files,
                                const std::set<std::string> &Ids);

private:
  MeasureRequest Again;
};

} // namespace fep

#endif
