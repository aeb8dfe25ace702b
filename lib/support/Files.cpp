#include "support/Files.h"

#include "support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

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

static llvm::Error cannotWrite(const std::string &Path, std::error_code Why) {
  return badInput("cannot write '" + Path + "': " + Why.message(),
                  {"check its folder, the permissions and the free space; "
                   "an earlier file there is as it was"});
}

llvm::Error
replaceFile(const std::string &Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write) {
  const auto Fill = [&](llvm::raw_fd_ostream &OS) {
    llvm::Error Result = Write(OS);
    OS.flush();
    const std::error_code Why = OS.error();
    OS.clear_error();
    return Result || !Why ? std::move(Result) : cannotWrite(Path, Why);
  };
  fs::file_status Old;
  const bool Exists = !fs::status(Path, Old);
  // The path may be our own standard output, as with `/dev/stdout >> log`. The
  // log must then grow, and not be replaced.
  if (fs::file_status Out;
      Exists && !fs::status(STDOUT_FILENO, Out) && fs::equivalent(Old, Out))
    return Fill(llvm::outs());
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Why;
    llvm::raw_fd_ostream OS(Path, Why);
    return Why ? cannotWrite(Path, Why) : Fill(OS);
  }
  const std::string Target = Exists ? realPath(Path) : Path;
  llvm::SmallString<256> Model = llvm::sys::path::parent_path(Target);
  llvm::sys::path::append(Model, ".fep-%%%%%%%%");
  llvm::Expected<fs::TempFile> Draft = fs::TempFile::create(Model);
  if (!Draft)
    return cannotWrite(Path, llvm::errorToErrorCode(Draft.takeError()));
  llvm::raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
  if (llvm::Error Problem = Fill(OS)) {
    llvm::consumeError(Draft->discard());
    return Problem;
  }
  // Some file systems keep no modes.
  if (Exists)
    std::ignore = fs::setPermissions(Draft->FD, Old.permissions());
  if (llvm::Error Problem = Draft->keep(Target))
    return cannotWrite(Path, llvm::errorToErrorCode(std::move(Problem)));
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
