// The names of the files and folders within a store.

#include "store/StoreReader.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

static std::string inFolder(llvm::StringRef Folder, const char *Name) {
  return (Folder.rtrim('/') + "/" + Name).str();
}

std::string storeFile(llvm::StringRef Folder) {
  return inFolder(Folder, "store.sqlite");
}
std::string pendingFile(llvm::StringRef Folder) {
  return storeFile(Folder) + ".pending";
}
std::string store::earlierFile(llvm::StringRef Folder) {
  return storeFile(Folder) + ".earlier";
}
std::string store::copyFile(llvm::StringRef Folder) {
  return storeFile(Folder) + ".copy";
}
std::string previousFile(llvm::StringRef Folder) {
  return inFolder(Folder, "previous.sqlite");
}
std::string wholeFile(llvm::StringRef Folder) {
  return inFolder(Folder, "whole.sqlite");
}
std::string historiesFolder(llvm::StringRef Folder) {
  return inFolder(Folder, "histories");
}
std::string sanitizedFolder(llvm::StringRef Folder) {
  return inFolder(Folder, "sanitized");
}
std::string baseFolder(llvm::StringRef Folder) {
  return inFolder(Folder, "base");
}
std::string outOfTimeFile(llvm::StringRef Folder) {
  return inFolder(Folder, "out-of-time");
}
std::string shardsFolder(llvm::StringRef Folder) {
  return inFolder(Folder, "shards");
}

std::vector<std::string> olderFiles(llvm::StringRef Folder) {
  return {previousFile(Folder),       wholeFile(Folder),
          pendingFile(Folder),        pendingFile(Folder) + "-journal",
          store::earlierFile(Folder), shardsFolder(Folder),
          historiesFolder(Folder),    sanitizedFolder(Folder),
          baseFolder(Folder)};
}

bool isStore(const std::string &Folder) {
  namespace fs = llvm::sys::fs;
  const auto HasSize = [&](const char *Name, uint64_t Wanted) {
    uint64_t Size = 0;
    return !fs::file_size(inFolder(Folder, Name), Size) && Size == Wanted;
  };
  return HasSize("lock", 0) &&
         (HasSize(".gitignore", 2) || fs::exists(storeFile(Folder)) ||
          llvm::any_of(olderFiles(Folder), [](const std::string &Path) {
            return fs::exists(Path);
          }));
}

} // namespace fep
