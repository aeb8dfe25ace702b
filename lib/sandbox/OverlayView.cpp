// The view of a worker that has its own mount namespace.
//
// Root gets an overlay on / and on each mount below it, so that every write and
// every move works as it does outside. In a user namespace, the kernel allows
// no overlay on a folder with mounts below it. There the overlays lie on the
// folders that tests are likely to write, and all else is read-only.

#include "sandbox/MountLayer.h"
#include "sandbox/Mounts.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Kind = MountLayer::Kind;

/// Whether \p Path is among the kernel's interfaces, and not an ordinary file.
bool isSpecial(llvm::StringRef Path) {
  return !isWithin(Path, "/dev/shm") &&
         isWithinAny(Path, {"/dev", "/proc", "/sys"});
}

/// The paths of the machine's Unix sockets. They need mounts of their own,
/// since a connection cannot be made through an overlay.
PathSet boundSockets() {
  PathSet Paths;
  std::ifstream Lines("/proc/self/net/unix");
  for (std::string Line; std::getline(Lines, Line);)
    if (const size_t At = Line.find(" /"); At != std::string::npos)
      if (std::error_code Gone; fs::is_socket(Line.substr(At + 1), Gone))
        Paths.insert(realPath(Line.substr(At + 1)));
  return Paths;
}

/// Opens \p Folder to a test that gives up being root. The default access list
/// takes the place of the umask for new files. If this fails, such a test is
/// hindered.
void openToAllUsers(const char *Folder) {
  constexpr uint16_t All = ACL_READ | ACL_WRITE | ACL_EXECUTE;
  const struct {
    posix_acl_xattr_header Header;
    posix_acl_xattr_entry Entries[3];
  } List = {
      {POSIX_ACL_XATTR_VERSION},
      {{ACL_USER_OBJ, All, 0}, {ACL_GROUP_OBJ, All, 0}, {ACL_OTHER, All, 0}}};
  if (setxattr(Folder, "system.posix_acl_default", &List, sizeof List, 0) == 0)
    chmod(Folder, ACCESSPERMS);
}

class OverlayView : public View {
public:
  explicit OverlayView(const ViewSetup &Setup)
      : Setup(Setup), Needed(temporaryFolders()) {
    Needed.insert({Setup.WorkFolder, fs::path(Setup.Scratch).parent_path()});
    for (const std::string &Path : Setup.With.Granted)
      if (isFolder(Path) && !isSpecial(Path))
        Needed.insert(Path);
  }

  llvm::Error setUp() {
    if (llvm::Error Problem = protectMounts(Setup))
      return Problem;
    if (llvm::Error Problem = mountMemory())
      return Problem;
    IsTrusted = fsetxattr(*Storage, "trusted.fep", "", 0, 0) == 0;
    if (IsTrusted) {
      plan({"/", "/dev/shm"});
      if (!llvm::errorToBool(attach("/")))
        return llvm::Error::success();
      llvm::consumeError(detach("/"));
    }
    plan(likelyFolders());
    return attach("/");
  }

  llvm::Error restore(FileChanges *Changes) override {
    PathSet Stale;
    for (const MountLayer &Each : Layers) {
      if (!Each.isTouched())
        continue;
      if (Changes)
        Each.addChanges(*Changes);
      if (!isWithinAny(Each.target(), Stale))
        Stale.insert(Each.target());
    }
    for (const std::string &Top : Stale) {
      if (llvm::Error Problem = detach(Top))
        return Problem;
      if (llvm::Error Problem = attach(Top))
        return Problem;
    }
    return llvm::Error::success();
  }

  const std::string &exchangeFolder() const override { return Setup.Scratch; }

  PathSet ownFolders() const override {
    PathSet Folders;
    for (const MountLayer &Each : Layers)
      if (Each.isWritable())
        Folders.insert(Each.target());
    return Folders;
  }

  int ruleset() const override { return *Ruleset; }

  bool isFull() const override {
    struct statvfs Space = {};
    return fstatvfs(*Storage, &Space) == 0 && Space.f_bavail == 0;
  }

  bool closes(const std::string &Path) const override {
    const MountLayer *Around = layerOf(Path);
    const auto Mount = llvm::find_if(llvm::reverse(Mounts), [&](auto &Each) {
      return isWithin(Path, Each.first);
    });
    return !(Around && Around->isWritable()) &&
           (Mount == Mounts.rend() || Mount->second);
  }

  bool movesFreely() const override {
    // A build's real folders are mounts of their own.
    return coversRoot() && !Setup.isForBuild();
  }

  bool isOneFileSystem(const std::string &From,
                       const std::string &To) const override {
    const MountLayer *Source = layerOf(From), *Destination = layerOf(To);
    return Source && Destination && Source->isWritable() &&
           Destination->isWritable() &&
           Source->realDevice() == Destination->realDevice();
  }

private:
  /// Mounts two file systems in memory: one for the upper layers, and on top of
  /// it one for the exchange folder. So a run that fills one leaves room in the
  /// other.
  llvm::Error mountMemory() {
    const char *Point = Setup.Scratch.c_str();
    const char *Options = Setup.IsCapped ? "size=1g,mode=700" : "mode=700";
    if (mount("tmpfs", Point, "tmpfs", MS_NODEV, Options) != 0)
      return systemError("mount a tmpfs");
    Storage = Descriptor(open(Point, O_RDONLY | O_CLOEXEC));
    if (mkdir(newRoot().c_str(), S_IRWXU) != 0 ||
        mount("tmpfs", Point, "tmpfs", MS_NODEV, Options) != 0)
      return systemError("mount a tmpfs");
    openToAllUsers(Point);
    return llvm::Error::success();
  }

  std::string newRoot() const { return pathOf(Storage) + "/root"; }
  bool coversRoot() const { return Layers.front().target() == "/"; }

  const MountLayer *layerOf(llvm::StringRef Path) const {
    for (const MountLayer &Each : llvm::reverse(Layers))
      if (isWithin(Path, Each.target()))
        return &Each;
    return nullptr;
  }

  /// The outermost folder around \p Folder that one overlay can serve. An
  /// overlay could not copy a folder of another owner to its upper layer.
  std::string surroundings(fs::path Folder) const {
    const auto IsOurs = [](const fs::path &Path) {
      struct stat Status = {};
      return stat(Path.c_str(), &Status) == 0 && Status.st_uid == geteuid() &&
             Status.st_gid == getegid();
    };
    for (fs::path Up = Folder.parent_path();
         Up != "/" && IsOurs(Folder) && access(Up.c_str(), W_OK) != 0 &&
         errno == EROFS && !hasMountsBelow(Up) && !Needed.contains(Up);
         Up = Up.parent_path())
      Folder = Up;
    return Folder;
  }

  bool hasMountsBelow(const std::string &Folder) const {
    const auto Next = Mounts.lower_bound(Folder + "/");
    return Next != Mounts.end() && isWithin(Next->first, Folder);
  }

  PathSet likelyFolders() const {
    PathSet Folders = Needed;
    if (!temporaryFolders().contains(Setup.WorkFolder))
      Folders.erase(Setup.WorkFolder);
    Folders.insert(surroundings(Setup.WorkFolder));
    for (const std::string &Path :
         {valueOf("HOME"), valueOf("XDG_RUNTIME_DIR"), std::string("/var/tmp")})
      if (const std::string Real = realPath(Path); Real.size() > 1)
        Folders.insert(Real);
    return Folders;
  }

  void plan(const PathSet &Folders) {
    std::map<std::string, Kind> Plan;
    for (const auto &[Point, IsWritable] : Mounts)
      if (isWithinAny(Point, Folders) &&
          !isSpecial(fs::path(Point).parent_path().native()))
        Plan[Point] = IsWritable && !isSpecial(Point) && isFolder(Point)
                          ? Kind::Overlay
                          : Kind::Shown;
    PathSet Shown = Setup.With.OpensNetwork ? boundSockets() : PathSet();
    Shown.insert(Setup.With.Granted.begin(), Setup.With.Granted.end());
    for (const std::string &Path : Shown)
      if (!isFolder(Path) && !isSpecial(Path))
        Plan[Path] = Kind::Shown;
    for (const std::string &Folder : Folders)
      Plan[Folder] = Kind::Overlay;
    std::erase_if(Plan, [&](const auto &Entry) {
      return isWithinAny(Entry.first, Setup.Kept);
    });
    for (const std::string &Folder : Setup.Kept)
      Plan[Folder] = Kind::Kept;
    Plan[Setup.Scratch] = Kind::Kept;

    Layers.clear();
    for (const auto &[Target, What] : Plan)
      Layers.emplace_back(Target, What,
                          fmt::format("{}/{}", pathOf(Storage), Layers.size()),
                          IsTrusted);
  }

  bool isNeeded(const MountLayer &Each) const {
    return Each.target() == "/" || (Each.isWritable() && !Each.isOverlay()) ||
           (Each.isOverlay() &&
            llvm::any_of(Needed, [&](const std::string &Folder) {
              return layerOf(Folder) == &Each;
            }));
  }

  llvm::Error enterNewRoot() {
    NewRoot = Descriptor(open(newRoot().c_str(), O_PATH | O_CLOEXEC));
    // Only a process whose root is the top mount on / may make a user
    // namespace.
    if (fchdir(*NewRoot) != 0 ||
        mount(".", "/", nullptr, MS_MOVE, nullptr) != 0 || chroot(".") != 0)
      return systemError("enter the overlay on /");
    return llvm::Error::success();
  }

  /// Mounts the layers at \p Top and below it.
  llvm::Error attach(const std::string &Top) {
    const std::string Root = Top == "/" && coversRoot() ? newRoot() : "";
    for (MountLayer &Each : Layers) {
      if (!isWithin(Each.target(), Top))
        continue;
      llvm::Error Problem = Each.attach(Root);
      if (Problem && isNeeded(Each))
        return Problem;
      // It may be out of our reach, or covered by another mount.
      if (llvm::errorToBool(std::move(Problem)) && Each.isOverlay()) {
        Each.discard();
        Each.showOnly();
        llvm::consumeError(Each.attach(Root));
      }
    }
    if (!Root.empty())
      if (llvm::Error Problem = enterNewRoot())
        return Problem;
    if (chdir(Setup.WorkFolder.c_str()) != 0)
      return systemError("enter '" + Setup.WorkFolder + "'");
    // To Landlock, an overlay that is mounted again is another folder.
    return Setup.rulesetFor(ownFolders()).moveInto(Ruleset);
  }

  llvm::Error detach(const std::string &Top) {
    if (fchdir(*RealRoot) != 0 || (Top == "/" && chroot(".") != 0))
      return systemError("leave the work folder");
    const Descriptor Entered =
        Top == "/" ? std::exchange(NewRoot, {}) : Descriptor();
    const std::string Point = Entered      ? pathOf(Entered)
                              : Top == "/" ? newRoot()
                                           : Top;
    llvm::Error Problem =
        umount2(Point.c_str(), MNT_DETACH) == 0
            ? llvm::Error::success()
            : systemError("unmount the overlay on '" + Top + "'");
    for (MountLayer &Each : Layers)
      if (isWithin(Each.target(), Top))
        Each.discard();
    return Problem;
  }

  const ViewSetup &Setup;
  const MountTable Mounts = readMounts();
  const Descriptor RealRoot{open("/", O_PATH | O_CLOEXEC)};
  /// The folders that runs cannot do without writing.
  PathSet Needed;
  /// We may set the attributes `trusted.*`, which a user namespace may not.
  bool IsTrusted = false;
  Descriptor Storage;
  /// The overlay on /, once it has been entered.
  Descriptor NewRoot;
  Descriptor Ruleset;
  /// The view's mounts, with the outer ones first.
  std::vector<MountLayer> Layers;
};

} // namespace

llvm::Expected<std::unique_ptr<View>> makeOverlayView(const ViewSetup &Setup) {
  auto Result = std::make_unique<OverlayView>(Setup);
  if (llvm::Error Problem = Result->setUp())
    return Problem;
  return Result;
}

} // namespace fep
