#include "support/Files.h"

#include "support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace fep {

namespace fs = llvm::sys::fs;

llvm::Expected<std::string> readFile(const std::string &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return badInput("cannot read " + Path + ": " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

llvm::Error writeFile(const std::string &Path, llvm::StringRef Bytes) {
  const llvm::StringRef Folder = llvm::sys::path::parent_path(Path);
  std::error_code Problem =
      Folder.empty() ? std::error_code() : fs::create_directories(Folder);
  if (!Problem) {
    llvm::raw_fd_ostream File(Path, Problem);
    if (!Problem) {
      File << Bytes;
      File.close();
      Problem = File.error();
      File.clear_error();
    }
  }
  if (Problem)
    return badInput("cannot write " + Path + ": " + Problem.message());
  return llvm::Error::success();
}

llvm::Error requireFile(const std::string &Path, llvm::StringRef What) {
  if (fs::is_regular_file(Path))
    return llvm::Error::success();
  return badInput(
      "the " + What.str() + " '" + Path + "' " +
          (fs::exists(Path) ? "is not a file" : "does not exist"),
      {"check its name; a relative path starts from " + currentFolder()});
}

std::string realPath(const std::string &Path) {
  llvm::SmallString<256> Real;
  return fs::real_path(Path, Real) ? "" : Real.str().str();
}

} // namespace fep
