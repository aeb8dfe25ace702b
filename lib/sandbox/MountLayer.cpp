#include "sandbox/MountLayer.h"

#include "sandbox/Mounts.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mount.h>
#include <sys/xattr.h>

namespace fep {

MountLayer::MountLayer(std::string Target, Kind What, std::string Storage,
                       bool IsTrusted)
    : Target(std::move(Target)), What(What), Storage(std::move(Storage)),
      IsTrusted(IsTrusted),
      Base(open(this->Target.c_str(), O_PATH | O_CLOEXEC)) {
  fstat(*Base, &Real);
}

llvm::Error MountLayer::mountOverlay(const std::string &Point) {
  const std::string Work = Storage + "/work";
  for (const std::string &Folder : {Storage, upperPath(), Work})
    if (mkdir(Folder.c_str(), S_IRWXU) != 0)
      return systemError("make an overlay's folders");
  Upper = Descriptor(open(upperPath().c_str(), O_RDONLY | O_CLOEXEC));
  // The top of an overlay looks like its upper layer.
  if (!Upper || (IsTrusted && fchown(*Upper, Real.st_uid, Real.st_gid) != 0) ||
      fchmod(*Upper, Real.st_mode & ALLPERMS) != 0)
    return systemError("make an overlay's folders");
  const std::string Options = fmt::format(
      "lowerdir={},upperdir={},workdir={},{}", pathOf(Base), upperPath(), Work,
      IsTrusted ? "redirect_dir=on" : "userxattr");
  if (mount("overlay", Point.c_str(), "overlay", MS_NODEV, Options.c_str()))
    return systemError("mount an overlay on '" + Target + "'");
  return llvm::Error::success();
}

llvm::Error MountLayer::attach(const std::string &Root) {
  const std::string Point = Root + Target;
  if (isOverlay())
    return mountOverlay(Point);
  if (mount(pathOf(Base).c_str(), Point.c_str(), nullptr, MS_BIND | MS_REC,
            nullptr) != 0 ||
      (What == Kind::Kept && !liftFromMount(Point, MOUNT_ATTR_RDONLY)))
    return systemError("mount '" + Target + "'");
  return llvm::Error::success();
}

void MountLayer::discard() {
  Upper = {};
  if (isOverlay())
    removeTree(Storage);
}

bool MountLayer::isTouched() const {
  if (!isOverlay())
    return false;
  // Room for `.`, `..` and any third name.
  alignas(dirent64) char Entries[3 * sizeof(dirent64)];
  lseek(*Upper, 0, SEEK_SET);
  const ssize_t Size = getdents64(*Upper, Entries, sizeof Entries);
  unsigned Count = 0;
  for (ssize_t Offset = 0; Offset < Size; ++Count)
    Offset += reinterpret_cast<dirent64 *>(Entries + Offset)->d_reclen;
  struct stat Now = {};
  return Count > 2 || fstat(*Upper, &Now) != 0 || Now.st_mode != Real.st_mode;
}

/// \p Folder is empty, or ends with a slash.
void MountLayer::addTouched(const std::string &Folder, PathSet &Touched) const {
  for (const std::string &Name : listFolder(upperPath() + "/" + Folder)) {
    const std::string Path = Folder + Name;
    const std::string Above = upperPath() + "/" + Path;
    Touched.insert(Path);
    if (!isFolder(Above))
      continue;
    const auto Has = [&](const char *Attribute) {
      const std::string Full = fmt::format(
          "{}.overlay.{}", IsTrusted ? "trusted" : "user", Attribute);
      return lgetxattr(Above.c_str(), Full.c_str(), nullptr, 0) >= 0;
    };
    // A folder that took another's place differs in files that nobody touched.
    if (Has("opaque") || Has("redirect")) {
      addTree(pathOf(Base), Path, Touched);
      addTree(Target, Path, Touched);
    } else {
      addTouched(Path + "/", Touched);
    }
  }
}

void MountLayer::addChanges(FileChanges &Changes) const {
  if (!isOverlay())
    return;
  PathSet Touched;
  addTouched("", Touched);
  compareFolders(pathOf(Base), Target, Touched, Target, Changes);
}

} // namespace fep
