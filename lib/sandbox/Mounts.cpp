#include "sandbox/Mounts.h"

#include "sandbox/Landlock.h"
#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <fstream>
#include <sys/mount.h>
#include <sys/stat.h>

namespace fep {

/// The kernel writes a blank or a backslash as `\` and three octal digits.
static std::string unescaped(llvm::StringRef Text) {
  std::string Plain;
  while (!Text.empty()) {
    unsigned Code = 0;
    const bool IsEscape =
        Text.front() == '\\' && !Text.substr(1, 3).getAsInteger(8, Code);
    Plain += IsEscape ? static_cast<char>(Code) : Text.front();
    Text = Text.substr(IsEscape ? 4 : 1);
  }
  return Plain;
}

MountTable readMounts() {
  MountTable Table;
  std::ifstream Lines("/proc/self/mounts");
  for (std::string Line; std::getline(Lines, Line);) {
    llvm::SmallVector<llvm::StringRef> Fields;
    llvm::StringRef(Line).split(Fields, ' ');
    // A later mount covers an earlier one. To look into an automount point
    // would set it off.
    if (Fields.size() > 3)
      Table[unescaped(Fields[1])] =
          Fields[3].starts_with("rw") && Fields[2] != "autofs";
  }
  return Table;
}

bool liftFromMount(const std::string &Path, uint64_t Attribute) {
  mount_attr Change = {};
  Change.attr_clr = Attribute;
  return mount_setattr(AT_FDCWD, Path.c_str(), 0, &Change, sizeof Change) == 0;
}

static bool openDevice(const std::string &From, const std::string &To) {
  return access(To.c_str(), F_OK) != 0 ||
         (mount(From.c_str(), To.c_str(), nullptr, MS_BIND, nullptr) == 0 &&
          liftFromMount(To, MOUNT_ATTR_NODEV));
}

/// A run may write the files of its processes, such as a thread's name, but
/// none of the machine's settings.
static bool openOwnProcesses() {
  for (const std::string &Name : listFolder("/proc")) {
    const std::string Path = "/proc/" + Name;
    struct stat Status = {};
    if (llvm::isDigit(Name.front()) || lstat(Path.c_str(), &Status) != 0 ||
        S_ISLNK(Status.st_mode))
      continue;
    // The new mount is read-only, as /proc still is.
    if ((S_ISDIR(Status.st_mode) || Status.st_mode & S_IWUSR) &&
        mount(Path.c_str(), Path.c_str(), nullptr, MS_BIND, nullptr) != 0)
      return false;
  }
  return liftFromMount("/proc", MOUNT_ATTR_RDONLY);
}

llvm::Error protectMounts(const ViewSetup &Setup) {
  mount_attr Closed = {};
  Closed.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NODEV;
  if (mount_setattr(AT_FDCWD, "/", AT_RECURSIVE, &Closed, sizeof Closed) != 0)
    return systemError("make the mounts read-only");
  if (!openOwnProcesses())
    return systemError("protect /proc");

  // A debugger needs the user's terminal.
  if (!Setup.ForDebugger && access("/dev/pts", F_OK) == 0 &&
      mount("devpts", "/dev/pts", "devpts", MS_NOSUID | MS_NOEXEC,
            "newinstance,ptmxmode=0666,mode=0620") != 0)
    return systemError("mount private terminals");
  PathSet Devices(std::begin(HarmlessDevices), std::end(HarmlessDevices));
  for (const std::string &Path : Setup.With.Granted)
    if (isWithin(Path, "/dev") && !isWithin(Path, "/dev/shm"))
      Devices.insert(Path);
  // As a mount of its own, /dev/ptmx would not find /dev/pts beside it.
  for (const std::string &Device : Devices)
    if (!openDevice(Device == "/dev/ptmx" ? "/dev/pts/ptmx" : Device, Device))
      return systemError("open '" + Device + "' to the tests");
  return llvm::Error::success();
}

} // namespace fep
