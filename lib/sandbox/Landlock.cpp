#include "sandbox/Landlock.h"

#include "support/Error.h"
#include <fcntl.h>
#include <filesystem>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace fep {
namespace {

// Debian 12's headers end at version 2.
constexpr uint64_t AccessTruncate = 1 << 14;
constexpr uint64_t AccessResolveUnix = 1 << 16;
constexpr uint64_t ScopeAbstractSocket = 1 << 0;
constexpr uint64_t ScopeSignal = 1 << 1;

/// An older kernel accepts the fields that it does not know, if they are zero.
struct RulesetAttributes {
  uint64_t Files;
  uint64_t Network;
  uint64_t Scopes;
};

constexpr uint64_t FolderRights =
    LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
    LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
    LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
    LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER;

/// Granted nowhere: a new node would lead to any disk.
constexpr uint64_t NodeRights =
    LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

/// A path that is missing needs no rule.
bool allow(const Descriptor &Ruleset, const char *Path, uint64_t FileRights) {
  const Descriptor File(open(Path, O_PATH | O_CLOEXEC));
  struct stat Status = {};
  if (!File || fstat(*File, &Status) != 0)
    return true;
  const landlock_path_beneath_attr Rule = {
      FileRights | (S_ISDIR(Status.st_mode) ? FolderRights : 0), *File};
  return syscall(SYS_landlock_add_rule, *Ruleset, LANDLOCK_RULE_PATH_BENEATH,
                 &Rule, 0) == 0;
}

} // namespace

int landlockVersion() {
  const long Version = syscall(SYS_landlock_create_ruleset, nullptr, 0,
                               LANDLOCK_CREATE_RULESET_VERSION);
  // Version 1 refuses every move between folders, which would change verdicts.
  return Version < 2 ? 0 : static_cast<int>(Version);
}

llvm::Expected<Descriptor> makeRuleset(const Protections &With,
                                       const std::set<std::string> &Writable) {
  const int Version = With.Landlock;
  if (Version == 0)
    return Descriptor();
  const uint64_t FileRights =
      LANDLOCK_ACCESS_FS_WRITE_FILE | (Version >= 3 ? AccessTruncate : 0);
  // A run can always connect to the sockets that it has made itself.
  const uint64_t SocketRights =
      Version >= LandlockWithSockets && !With.OpensNetwork ? AccessResolveUnix
                                                           : 0;
  const uint64_t Scopes =
      ScopeSignal | (With.OpensNetwork ? 0 : ScopeAbstractSocket);
  const RulesetAttributes Handled = {
      FileRights | FolderRights | NodeRights | SocketRights, 0,
      Version >= LandlockWithSignals ? Scopes : 0};
  Descriptor Ruleset(static_cast<int>(
      syscall(SYS_landlock_create_ruleset, &Handled, sizeof Handled, 0)));
  bool IsWhole = static_cast<bool>(Ruleset);
  for (const char *Device : HarmlessDevices)
    IsWhole = IsWhole && allow(Ruleset, Device, FileRights);
  for (const std::string &Path : Writable)
    IsWhole = IsWhole && allow(Ruleset, Path.c_str(), FileRights);
  for (const std::string &Path : With.Granted)
    if (std::error_code Gone; std::filesystem::is_socket(Path, Gone))
      IsWhole =
          IsWhole && allow(Ruleset, Path.c_str(), FileRights | SocketRights);
  if (!IsWhole)
    return systemError("make rules for Landlock");
  return Ruleset;
}

bool enforceRuleset(int Ruleset) {
  return syscall(SYS_landlock_restrict_self, Ruleset, 0) == 0;
}

} // namespace fep
