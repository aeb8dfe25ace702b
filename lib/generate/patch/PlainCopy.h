// A copy of the project that has no mutants, and is built with sanitizers. It
// shows how each file of tests is compiled, and whether a new test is sound.

#ifndef FEP_GENERATE_PATCH_PLAINCOPY_H
#define FEP_GENERATE_PATCH_PLAINCOPY_H

#include "generate/scenario/Scenario.h"
#include "project/Config.h"
#include "verify/ProjectCopy.h"

namespace fep {

class PlainCopy {
public:
  /// \p Home is a new folder.
  PlainCopy(const Results &Stored, const std::string &Home, unsigned Jobs)
      : Stored(Stored), Copy(Stored, Home + "/plain", Jobs) {}

  llvm::Error setUp(std::optional<Clock::time_point> Deadline);
  /// The files of test code that the build has compiled, with no scenarios yet.
  llvm::Expected<std::vector<TestFile>> testFiles(const Config &Settings) const;
  /// Puts \p Files into the copy, where they stay, and builds it.
  llvm::Error buildWith(llvm::ArrayRef<SourceFile> Files) const;

  const Listing &files() const { return Copy.files(); }
  const std::string &root() const { return Copy.workspace().root(); }

private:
  std::string commandsFolder() const { return root() + "/commands"; }

  const Results &Stored;
  ProjectCopy Copy;
};

} // namespace fep

#endif
