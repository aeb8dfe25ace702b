#include "generate/patch/TestPrograms.h"

#include "generate/scenario/Playing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

TestCommand TestProgram::startIn(const std::string &Root) const {
  TestCommand Start = {"", fs::path(Path).parent_path()};
  if (Listed) {
    Start.Directory = Listed->Command.Directory;
    llvm::copy_if(Listed->Command.Environment,
                  std::back_inserter(Start.Environment),
                  [](llvm::StringRef Each) {
                    return !Each.starts_with("LD_LIBRARY_PATH=");
                  });
  }
  // A script or Libtool may be what tells the program of its libraries.
  std::vector<std::string> Folders;
  for (const std::string &Each : LibraryFolders)
    Folders.push_back(Root + "/" + Each);
  if (!Folders.empty())
    Start.Environment.push_back("LD_LIBRARY_PATH=" + llvm::join(Folders, ":"));
  return Start;
}

static bool isLinked(const fs::directory_entry &Entry) {
  std::error_code Unreadable;
  llvm::file_magic Magic;
  return !Entry.is_symlink(Unreadable) && Entry.is_regular_file(Unreadable) &&
         !llvm::identify_magic(Entry.path().native(), Magic) &&
         (Magic == llvm::file_magic::elf_executable ||
          Magic == llvm::file_magic::elf_shared_object);
}

std::vector<TestProgram> findTestPrograms(const std::string &Root,
                                          llvm::ArrayRef<Test> Tests,
                                          const Repertoire &All) {
  std::set<std::string> Executables, LibraryFolders;
  std::error_code Unreadable;
  for (const auto &Entry : fs::recursive_directory_iterator(Root, Unreadable)) {
    const fs::path Path = Entry.path().lexically_relative(Root);
    if (!isLinked(Entry))
      continue;
    if (Path.filename().native().find(".so") == std::string::npos)
      Executables.insert(Path);
    else
      LibraryFolders.insert(Path.parent_path());
  }

  std::vector<TestProgram> Found;
  std::vector<bool> IsTaken(All.size());
  for (const std::string &Path : Executables) {
    const auto Bytes = llvm::MemoryBuffer::getFile(
        Root + "/" + Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    TestProgram Made = {
        Path, {}, {}, {LibraryFolders.begin(), LibraryFolders.end()}};
    std::map<size_t, bool> HasFile;
    for (uint32_t Number = 0; Bytes && Number < All.size(); ++Number) {
      const auto [Has, IsNew] = HasFile.try_emplace(All.fileIndexOf(Number));
      if (IsNew)
        Has->second = (*Bytes)->getBuffer().contains(signOfPlayer(Has->first));
      if (Has->second && !IsTaken[Number]) {
        IsTaken[Number] = true;
        Made.Scenarios.push_back(Number);
      }
    }
    for (const Test &Each : llvm::reverse(Tests))
      if (llvm::sys::fs::equivalent(Each.Command.Executable, Root + "/" + Path))
        Made.Listed = Each;
    if (!Made.Scenarios.empty())
      Found.push_back(std::move(Made));
  }
  return Found;
}

} // namespace fep
