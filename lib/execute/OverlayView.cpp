// The view of a worker that has its own mount namespace.
//
// Each writable folder is an overlay whose upper layer is in memory, so a run
// changed nothing exactly when those layers are empty. They cannot be emptied
// under a mounted overlay, so undoing a change means mounting again. Whatever
// an overlay covers is reached through a descriptor opened beforehand.

#include "execute/View.h"
#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/mount.h>
#include <sys/stat.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// For all that one run writes, and again for the exchange folder.
constexpr const char *MemoryFolderOptions = "size=1g,mode=700";

std::string pathOf(const Descriptor &Folder) {
  return fmt::format("/proc/self/fd/{}", *Folder);
}

llvm::Error openFolder(const std::string &Path, Descriptor &Folder) {
  Folder = Descriptor(open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return Folder ? llvm::Error::success() : systemError("open '" + Path + "'");
}

llvm::Error mountMemoryFolder(const std::string &Path, Descriptor &Folder) {
  if (mount("tmpfs", Path.c_str(), "tmpfs", 0, MemoryFolderOptions) != 0)
    return systemError("mount a tmpfs");
  return openFolder(Path, Folder);
}

llvm::Error protectEverything(bool SparesProc) {
  // First of all, so that nothing done here shows outside.
  if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0)
    return systemError("make the mounts private");
  if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC,
            nullptr) != 0)
    return systemError("mount /proc");
  mount_attr ReadOnly = {};
  ReadOnly.attr_set = MOUNT_ATTR_RDONLY;
  if (mount_setattr(AT_FDCWD, "/", AT_RECURSIVE, &ReadOnly, sizeof ReadOnly))
    return systemError("make the mounts read-only");
  mount_attr Writable = {};
  Writable.attr_clr = MOUNT_ATTR_RDONLY;
  if (SparesProc &&
      mount_setattr(AT_FDCWD, "/proc", 0, &Writable, sizeof Writable))
    return systemError("make /proc writable");
  return llvm::Error::success();
}

class Overlay {
public:
  /// \p Layers is where the upper layer and the kernel's work files will be.
  Overlay(std::string Target, std::string Layers)
      : Target(std::move(Target)), Layers(std::move(Layers)) {}

  const std::string &target() const { return Target; }

  llvm::Error openBase() {
    if (llvm::Error Problem = openFolder(Target, Base))
      return Problem;
    Mode = modeOf(Base);
    return llvm::Error::success();
  }

  llvm::Error attach() {
    const std::string Work = Layers + "/work";
    for (const std::string &Folder : {Layers, upperPath(), Work})
      if (mkdir(Folder.c_str(), S_IRWXU) != 0)
        return systemError("make an overlay's folders");
    chmod(upperPath().c_str(), Mode & ALLPERMS);
    // A user namespace may not set the attributes that overlays use by default.
    const std::string Options =
        fmt::format("lowerdir={},upperdir={},workdir={}{}", pathOf(Base),
                    upperPath(), Work, geteuid() == 0 ? "" : ",userxattr");
    if (mount("overlay", Target.c_str(), "overlay", 0, Options.c_str()) != 0)
      return systemError("mount an overlay on '" + Target + "'");
    return openFolder(upperPath(), Upper);
  }

  llvm::Error detach() {
    if (umount2(Target.c_str(), MNT_DETACH) != 0)
      return systemError("unmount the overlay on '" + Target + "'");
    Upper = {};
    removeTree(Layers);
    return llvm::Error::success();
  }

  bool isTouched() const {
    // Room for `.`, `..` and any third name.
    alignas(dirent64) char Entries[3 * sizeof(dirent64)];
    lseek(*Upper, 0, SEEK_SET);
    const ssize_t Size = getdents64(*Upper, Entries, sizeof Entries);
    unsigned Count = 0;
    for (ssize_t Offset = 0; Offset < Size; ++Count)
      Offset += reinterpret_cast<dirent64 *>(Entries + Offset)->d_reclen;
    return Count > 2 || modeOf(Upper) != Mode;
  }

  FileChanges changes() const {
    PathSet Touched;
    for (const std::string &Name : listFolder(upperPath()))
      addTree(upperPath(), Name, Touched);
    return compareFolders(pathOf(Base), Target, std::move(Touched));
  }

private:
  static mode_t modeOf(const Descriptor &Folder) {
    struct stat Status = {};
    fstat(*Folder, &Status);
    return Status.st_mode;
  }

  std::string upperPath() const { return Layers + "/upper"; }

  std::string Target;
  std::string Layers;
  Descriptor Base;
  Descriptor Upper;
  mode_t Mode = 0;
};

class OverlayView : public View {
public:
  explicit OverlayView(const ViewSetup &Setup)
      : Setup(Setup), WorkFolder(Setup.WorkFolder), Exchange(Setup.Scratch),
        Folders(temporaryFolders()) {
    Folders.insert({WorkFolder, fs::path(Exchange).parent_path()});
    for (const std::string &Path : Setup.With.Granted)
      if (fs::is_directory(Path))
        Folders.insert(Path);
  }

  llvm::Error setUp() {
    if (llvm::Error Problem = protectEverything(Setup.ForDebugger))
      return Problem;
    // Apart, so that a run which fills one leaves room in the other.
    for (Descriptor *Folder : {&LayerFiles, &ExchangeFiles})
      if (llvm::Error Problem = mountMemoryFolder(Exchange, *Folder))
        return Problem;
    for (const std::string &Folder : Folders) {
      Overlays.emplace_back(
          Folder, fmt::format("{}/{}", pathOf(LayerFiles), Overlays.size()));
      if (llvm::Error Problem = Overlays.back().openBase())
        return Problem;
    }
    return attach(Overlays);
  }

  llvm::Error restore(FileChanges *Changes) override {
    const auto First =
        llvm::find_if(Overlays, std::mem_fn(&Overlay::isTouched));
    if (First == Overlays.end())
      return llvm::Error::success();

    // The later ones may be mounted inside the first.
    const llvm::MutableArrayRef<Overlay> Stale =
        llvm::MutableArrayRef(Overlays).drop_front(First - Overlays.begin());
    for (const Overlay &Layer : Stale)
      if (Changes && Layer.target() == WorkFolder)
        *Changes = Layer.changes();
    if (llvm::Error Problem = detach(Stale))
      return Problem;
    return attach(Stale);
  }

  const std::string &exchangeFolder() const override { return Exchange; }
  PathSet ownFolders() const override { return Folders; }
  int ruleset() const override { return *Ruleset; }

private:
  bool hidesExchange(llvm::ArrayRef<Overlay> Layers) const {
    return llvm::any_of(Layers, [&](const Overlay &Layer) {
      return Exchange.starts_with(Layer.target() + "/");
    });
  }

  llvm::Error attach(llvm::MutableArrayRef<Overlay> Layers) {
    for (Overlay &Layer : Layers)
      if (llvm::Error Problem = Layer.attach())
        return Problem;
    if (hidesExchange(Layers) &&
        mount(pathOf(ExchangeFiles).c_str(), Exchange.c_str(), nullptr, MS_BIND,
              nullptr) != 0)
      return systemError("mount the exchange folder");
    if (chdir(WorkFolder.c_str()) != 0)
      return systemError("enter '" + WorkFolder + "'");
    // To Landlock, an overlay that is mounted again is another folder.
    return Setup.rulesetFor(Folders).moveInto(Ruleset);
  }

  static llvm::Error detach(llvm::MutableArrayRef<Overlay> Layers) {
    if (chdir("/") != 0)
      return systemError("leave the work folder");
    for (Overlay &Layer : llvm::reverse(Layers))
      if (llvm::Error Problem = Layer.detach())
        return Problem;
    return llvm::Error::success();
  }

  const ViewSetup &Setup;
  const std::string WorkFolder;
  const std::string Exchange;
  PathSet Folders;
  Descriptor Ruleset;
  Descriptor LayerFiles;
  Descriptor ExchangeFiles;
  /// Outer folders first.
  std::vector<Overlay> Overlays;
};

} // namespace

llvm::Expected<std::unique_ptr<View>> makeOverlayView(const ViewSetup &Setup) {
  auto Result = std::make_unique<OverlayView>(Setup);
  if (llvm::Error Problem = Result->setUp())
    return Problem;
  return Result;
}

} // namespace fep
