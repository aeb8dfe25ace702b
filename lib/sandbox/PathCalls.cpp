#include "sandbox/PathCalls.h"

#include <climits>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/socket.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using namespace paths;

/// The path as the caller spelled it. Empty if it gave none.
std::string spelling(const HeldCall &Call, const Operand &Which) {
  const uint64_t Address = Call.Arguments[Which.Argument];
  if (Which.Traits & IsDescriptor) {
    std::error_code Closed;
    const fs::path File = fs::read_symlink(Call.descriptorPath(0), Closed);
    return File.is_absolute() ? File : "";
  }
  if (Which.Call != SYS_bind)
    return Call.textAt(Address);
  std::string Bytes =
      Call.bytesAt(Address, std::min<size_t>(Call.Arguments[2], PATH_MAX));
  Bytes.erase(0, Bytes[0] == AF_UNIX ? sizeof(sa_family_t) : Bytes.size());
  return Bytes.substr(0, Bytes.find('\0'));
}

unsigned traitsOf(const HeldCall &Call, const Operand &Which) {
  if (Which.Flags && (Call.Arguments[Which.Flags] & AT_SYMLINK_NOFOLLOW))
    return Which.Traits & ~Follows;
  if (!(Which.Traits & Opens))
    return Which.Traits;
  const uint64_t Flags = Call.Arguments[Which.Argument + 1];
  // A file with no name harms nothing.
  if ((Flags & O_TMPFILE) == O_TMPFILE)
    return 0;
  if ((Flags & O_CREAT) && (Flags & O_EXCL))
    return Creates;
  return (Flags & O_CREAT ? Creates : 0) | (Flags & O_NOFOLLOW ? 0 : Follows) |
         (Flags & (O_ACCMODE | O_TRUNC) ? Changes : 0);
}

bool opens(const HeldCall &Call, const Operand &Which) {
  if (!(Which.Traits & Opens))
    return Which.Traits & OpensAnew;
  const uint64_t Flags = Call.Arguments[Which.Argument + 1];
  return (Flags & O_TMPFILE) != O_TMPFILE && !(Flags & O_PATH);
}

/// Whether \p Path leads elsewhere for the worker than for the run, as
/// /dev/stdout does.
bool dependsOnReader(llvm::StringRef Path) {
  return Path.starts_with("/proc/") || Path.starts_with("/dev/fd/") ||
         Path.starts_with("/dev/std");
}

/// Empty if it leads nowhere, so that the call will fail by itself.
std::string resolve(fs::path Path, bool FollowsLast) {
  constexpr int MostLinks = 40;
  std::error_code Problem;
  for (int Links = 0; Links < MostLinks; ++Links) {
    if (!Path.has_filename())
      Path = Path.parent_path();
    const Descriptor Folder(open(Path.parent_path().c_str(), O_PATH));
    const fs::path Real =
        fs::read_symlink(fmt::format("/proc/self/fd/{}", *Folder), Problem);
    if (Problem)
      break;
    Path = (Real / Path.filename()).lexically_normal();
    const fs::path Target = FollowsLast ? fs::read_symlink(Path, Problem) : "";
    if (Target.empty())
      return Path;
    Path = Real / Target;
    if (dependsOnReader(Path.native()))
      break;
  }
  return "";
}

std::optional<Access> describe(const HeldCall &Call, const Operand &Which,
                               llvm::StringRef Own, KnownPaths *Known) {
  const unsigned Traits = traitsOf(Call, Which);
  Access Wanted = {"", (Traits & Creates) != 0, (Traits & Changes) != 0,
                   opens(Call, Which)};
  errno = 0;
  const fs::path Spelled = spelling(Call, Which);
  if (errno == EPERM)
    return Wanted;
  const llvm::StringRef Text = Spelled.native();
  if (Wanted.mayWrite() && Text.starts_with("/proc/") &&
      !Text.contains("/fd/") && !Text.contains("/cwd/")) {
    Wanted.Path = Wanted.Spelled = Text;
    return Wanted;
  }
  if (Text.empty() || dependsOnReader(Text) ||
      Spelled.parent_path() == Own.str())
    return std::nullopt;
  const fs::path Start = Which.Traits & At
                             ? Call.descriptorPath(Which.Argument - 1)
                             : fmt::format("/proc/{}/cwd", Call.Caller);
  std::error_code NoFolder;
  const fs::path Whole = Spelled.is_absolute()
                             ? Spelled
                             : fs::read_symlink(Start, NoFolder) / Spelled;
  if (NoFolder && NoFolder != std::errc::permission_denied)
    return std::nullopt;
  Wanted.Spelled = NoFolder ? "" : Whole;
  const bool FollowsLast = Traits & Follows;
  if (!Known || NoFolder || Wanted.mayWrite()) {
    Wanted.Path = resolve(Start / Spelled, FollowsLast);
    return Wanted;
  }
  const auto [Entry, IsNew] = Known->try_emplace({Wanted.Spelled, FollowsLast});
  if (IsNew)
    Entry->second = resolve(Start / Spelled, FollowsLast);
  Wanted.Path = Entry->second;
  return Wanted;
}

} // namespace

llvm::SmallVector<Access, 2>
accessesOf(const HeldCall &Call, llvm::StringRef Own, KnownPaths *Known) {
  llvm::SmallVector<Access, 2> All;
  for (const Operand &Each : Operands)
    if (Each.Call == Call.Number)
      if (std::optional<Access> Wanted = describe(Call, Each, Own, Known))
        All.push_back(std::move(*Wanted));
  return All;
}

std::string resolveFor(const HeldCall &Call, const std::string &Spelled) {
  return resolve(fs::path(fmt::format("/proc/{}/cwd", Call.Caller)) / Spelled,
                 /*FollowsLast=*/true);
}

} // namespace fep
