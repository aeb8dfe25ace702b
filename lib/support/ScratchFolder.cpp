#include "support/ScratchFolder.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cerrno>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace fep {

// std::filesystem::remove_all allocates, which a signal handler must not.
static void removeTreeAt(int Parent, const char *Name) {
  if (unlinkat(Parent, Name, 0) == 0 || errno != EISDIR)
    return;
  fchmodat(Parent, Name, S_IRWXU, 0);
  const Descriptor Folder(
      openat(Parent, Name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  alignas(dirent64) char Entries[1024];
  for (ssize_t Size;
       (Size = getdents64(*Folder, Entries, sizeof Entries)) > 0;) {
    for (ssize_t Offset = 0; Offset < Size;) {
      const auto *Entry = reinterpret_cast<const dirent64 *>(Entries + Offset);
      const llvm::StringRef Child = Entry->d_name;
      if (Child != "." && Child != "..")
        removeTreeAt(*Folder, Entry->d_name);
      Offset += Entry->d_reclen;
    }
  }
  unlinkat(Parent, Name, AT_REMOVEDIR);
}

void removeTree(const std::string &Path) {
  removeTreeAt(AT_FDCWD, Path.c_str());
}

llvm::Expected<ScratchFolder> ScratchFolder::create() {
  llvm::SmallString<128> Temporary;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Temporary);
  auto Refused = [&](const std::string &Reason) {
    return badInput("cannot make a folder in '" + Temporary.str().str() +
                        "': " + Reason,
                    {"set TMPDIR to a folder that you can write"});
  };

  llvm::SmallString<128> Parent;
  if (const std::error_code EC = llvm::sys::fs::real_path(Temporary, Parent))
    return Refused(EC.message());
  std::string Path = (Parent + "/fep-XXXXXX").str();
  if (!mkdtemp(Path.data()))
    return Refused(llvm::sys::StrError());
  return ScratchFolder(std::move(Path));
}

ScratchFolder::ScratchFolder(std::string Path)
    : Path(Path),
      Hook(std::make_unique<InterruptHook>([Path] { removeTree(Path); })) {}

ScratchFolder::~ScratchFolder() {
  if (Hook)
    removeTree(Path);
}

} // namespace fep
