#include "support/Resources.h"

#include "support/Files.h"
#include "support/Variables.h"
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

std::vector<std::string>
preloadVariables(llvm::ArrayRef<std::string> Environment) {
  const auto Extended = [&](const std::string &Name, const std::string &Entry) {
    const std::string List = valueOf(Name, Environment);
    return Name + "=" + List + (List.empty() ? "" : ":") + Entry;
  };
  const std::string Runtime = "libfep-runtime.so";
  static const std::string Folder = resourcePath("");
  // LD_PRELOAD has no way to quote a space, so a folder with one must go in
  // LD_LIBRARY_PATH. That search slows every run, so it is the last resort.
  if (Folder.find(' ') == std::string::npos)
    return {Extended("LD_PRELOAD", Folder + Runtime)};
  return {Extended("LD_PRELOAD", Runtime), Extended("LD_LIBRARY_PATH", Folder)};
}

std::string clangPath() {
  const std::string Named = valueOf("FEP_CLANG");
  if (Named.empty())
    return FEP_CLANG;
  // Clang's library looks for its headers relative to this path, and follows no
  // symbolic link, so resolve links here. A relative path is left for
  // requireClang() to refuse.
  const std::string Real = Named.starts_with('/') ? realPath(Named) : "";
  return Real.empty() ? Named : Real;
}

} // namespace fep
