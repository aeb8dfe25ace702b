#include "support/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fep {

static std::string toolFolder() {
  return llvm::sys::path::parent_path(
             llvm::sys::fs::getMainExecutable(nullptr, nullptr))
      .str();
}

std::string resourcePath(llvm::StringRef Name) {
  return (llvm::sys::path::parent_path(toolFolder()) + "/lib/fep/" + Name)
      .str();
}

std::string toolPath(llvm::StringRef Name) {
  return toolFolder() + "/" + Name.str();
}

std::string clangPath() { return FEP_CLANG; }

} // namespace fep
