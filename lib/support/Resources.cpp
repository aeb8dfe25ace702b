#include "support/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fep {

std::string resourcePath(llvm::StringRef Name) {
  namespace path = llvm::sys::path;
  const std::string Tool = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  return (path::parent_path(path::parent_path(Tool)) + "/lib/fep/" + Name)
      .str();
}

} // namespace fep
