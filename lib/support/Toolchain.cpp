#include "support/Toolchain.h"

#include "support/Error.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "support/Variables.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>

namespace fep {

std::string llvmVersion() {
  unsigned Major = 0, Minor = 0, Patch = 0;
  LLVMGetVersion(&Major, &Minor, &Patch);
  return fmt::format("{}.{}.{}", Major, Minor, Patch);
}

/// What is wrong with the compiler at \p Path, or "".
static std::string faultOf(const std::string &Path) {
  // A relative path or a bare name would not do: a project is built in another
  // folder, with fep's own scripts first in PATH.
  if (!Path.starts_with('/'))
    return "is not an absolute path";
  if (!llvm::sys::fs::exists(Path))
    return "is missing";
  if (llvm::sys::path::filename(Path) == "fep-instrument")
    return "would call itself";
  const auto Said = llvm::expectedToOptional(runCommand({Path, "--version"}));
  if (!Said || !Said->Succeeded)
    return "does not run";
  llvm::SmallVector<llvm::StringRef> Parts;
  if (!llvm::Regex("clang version (([0-9]+)[0-9.]*)")
           .match(Said->Messages, &Parts))
    return "is not Clang";
  if (Parts[2] != std::to_string(LLVM_VERSION_MAJOR))
    return "is Clang " + Parts[1].str();
  return "";
}

static std::string mismatch(const std::string &Path, const std::string &Fault) {
  return fmt::format("this fep needs Clang {}, but '{}' {}", LLVM_VERSION_MAJOR,
                     Path, Fault);
}

/// Clang keeps its headers in a folder named for its version.
static bool hasOurHeaders(const std::string &Path) {
  using llvm::sys::path::parent_path;
  return llvm::sys::fs::can_execute(Path) &&
         llvm::sys::fs::is_directory(parent_path(parent_path(Path)) +
                                     "/lib/clang/" +
                                     llvm::Twine(LLVM_VERSION_MAJOR));
}

llvm::Error requireClang() {
  const bool IsChosen = !valueOf("FEP_CLANG").empty();
  // Asking Clang would add 20 ms to each file of a build.
  if (!IsChosen && hasOurHeaders(clangPath()))
    return llvm::Error::success();
  const std::string Fault = faultOf(clangPath());
  if (Fault.empty())
    return llvm::Error::success();
  return badInput(
      mismatch(clangPath(), Fault),
      {!IsChosen
           ? fmt::format("install it (on Debian: apt install clang-{}), or set "
                         "FEP_CLANG to its path",
                         LLVM_VERSION_MAJOR)
           : "FEP_CLANG names this one; correct it, or unset it"});
}

llvm::Error requireStoredClang(const std::string &Path) {
  const std::string Fault = faultOf(Path);
  if (Fault.empty())
    return llvm::Error::success();
  return badInput(mismatch(Path, Fault),
                  {"the results were measured with that compiler",
                   "measure again with this fep, or use the fep and the Clang "
                   "that measured them"});
}

} // namespace fep
