#include "change/Repositories.h"

#include "support/Subprocess.h"

namespace fep {

bool hasTrackedFiles(const std::string &Folder) {
  const auto Listed = llvm::expectedToOptional(
      runCommand({"git", "ls-files", "--error-unmatch", "."}, Folder));
  return Listed && Listed->Succeeded;
}

} // namespace fep
