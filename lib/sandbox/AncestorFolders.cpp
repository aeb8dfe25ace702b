#include "sandbox/AncestorFolders.h"

#include "support/ScratchFolder.h"

namespace fep {

namespace fs = std::filesystem;

void AncestorFolders::linkEntries(const fs::path &Folder) const {
  fs::create_directory(standIn(Folder));
  for (const std::string &Name : listFolder(Folder))
    if (!isWithin(WorkFolder, (Folder / Name).native()))
      fs::create_symlink(Folder / Name, standIn(Folder / Name));
}

void AncestorFolders::create() const {
  fs::path Folder = "/";
  for (const fs::path &Step : fs::path(WorkFolder).relative_path()) {
    linkEntries(Folder);
    Folder /= Step;
  }
}

fs::path AncestorFolders::realOf(const std::string &Path) const {
  if (!isWithin(Path, Root.native()))
    return {};
  const llvm::StringRef Real =
      llvm::StringRef(Path).substr(Root.native().size()).rtrim('/');
  return isWithin(Real, WorkFolder) || isWithin(WorkFolder, Real) ? ""
                                                                  : Real.str();
}

bool AncestorFolders::isLinked(const fs::path &Real) const {
  std::error_code NoLink;
  return fs::read_symlink(standIn(Real), NoLink) == Real;
}

bool AncestorFolders::replaceLink(const fs::path &Real, bool IsLast) const {
  const fs::file_status Status = fs::symlink_status(Real);
  // A call on a folder itself may rest on the link that it has seen there.
  const bool IsOnTheWay = !IsLast && fs::is_directory(Status);
  if (!IsOnTheWay && !(IsLast && fs::is_regular_file(Status) &&
                       access(Real.c_str(), R_OK | W_OK) == 0))
    return false;
  fs::remove(standIn(Real));
  if (IsOnTheWay) {
    linkEntries(Real);
    fs::permissions(standIn(Real), Status.permissions() | fs::perms::owner_all);
  } else {
    fs::copy_file(Real, standIn(Real));
    fs::last_write_time(standIn(Real), fs::last_write_time(Real));
  }
  return true;
}

bool AncestorFolders::prepareWrite(const std::string &Path) {
  const fs::path Whole = realOf(fs::path(Path).lexically_normal());
  if (Whole.empty())
    return false;
  Written.insert(Whole);
  bool HasChanged = false;
  fs::path Real;
  for (const fs::path &Step : Whole) {
    Real /= Step;
    if (isLinked(Real))
      HasChanged |= replaceLink(Real, Real == Whole);
    // Past any link that stays, the entries are real.
    if (!isFolder(standIn(Real)))
      break;
  }
  return HasChanged;
}

bool AncestorFolders::holds(const std::string &Path) const {
  const fs::path Real = realOf(Path);
  const fs::path Deciding =
      access(Real.c_str(), F_OK) == 0 ? Real : Real.parent_path();
  return !Real.empty() && !isLinked(Real) &&
         (access(Deciding.c_str(), W_OK) == 0 || errno == ENOENT);
}

void AncestorFolders::restore(FileChanges *Changes) {
  PathSet Touched, Tops;
  for (fs::path Real : std::exchange(Written, {})) {
    addTree(Root, Real.relative_path(), Touched);
    while (!isWithin(WorkFolder, Real.parent_path().native()))
      Real = Real.parent_path();
    Tops.insert(Real);
  }
  std::erase_if(Touched,
                [&](const std::string &Path) { return isLinked("/" + Path); });
  if (Changes)
    compareFolders("", Root, Touched, "/", *Changes);
  for (const std::string &Real : Tops) {
    removeTree(standIn(Real));
    if (std::error_code Missing; fs::exists(fs::symlink_status(Real, Missing)))
      fs::create_symlink(Real, standIn(Real));
  }
}

} // namespace fep
