#include "execute/WriteGuard.h"

#include "support/Error.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <atomic>
#include <filesystem>
#include <fmt/core.h>
#include <sys/mman.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// Whether a test writes where workers share files.
enum class Habit : uint8_t { Unknown, Private, Shares };

/// What all of fep's workers have learnt, past ones too.
struct Lessons {
  std::atomic<bool> HasWarned;
  /// By a hash of the test's name. After a collision, a test waits for its turn
  /// needlessly, or once only at its first write.
  std::atomic<Habit> Habits[1 << 20];

  std::atomic<Habit> &habitOf(const std::string &Name) {
    return Habits[std::hash<std::string>()(Name) % std::size(Habits)];
  }
};

Lessons *Learnt = nullptr;

fs::file_status statusOf(const std::string &Path) {
  std::error_code Missing;
  return fs::symlink_status(Path, Missing);
}

std::string claimLink(const std::string &Home, size_t Number) {
  return fmt::format("{}/claim-{}", Home, Number);
}

void warnOfRefusal(const std::string &TestName, llvm::StringRef Path) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::printEscapedString(Path, Stream);
  warn(fmt::format("the sandbox kept test '{}' from writing '{}'", TestName,
                   Text),
       {"if it writes there with no mutant too, its verdicts may be wrong",
        "have it use a relative path or $TMPDIR, or name the folder in "
        "FEP_WRITABLE, which lets mutants write there too"});
}

} // namespace

llvm::Error WriteGuard::prepare() {
  static void *const Memory =
      mmap(nullptr, sizeof(Lessons), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Memory == MAP_FAILED)
    return systemError("share memory with the workers");
  // Its pages are zero, and cost nothing until they are used.
  Learnt = static_cast<Lessons *>(Memory);
  return llvm::Error::success();
}

WriteGuard::WriteGuard(const ViewSetup &Setup, const View &Files, Turn &Shared)
    : Setup(Setup), Files(Files), Shared(Shared) {}

void WriteGuard::beginRun(const Test &T) {
  TestName = T.Name;
  // It may look for its file before it writes it, and reads are not trapped.
  if (Learnt->habitOf(TestName) != Habit::Private)
    Shared.take();
}

bool WriteGuard::allows(const Access &Wanted) {
  const std::string &Path = Wanted.Path;
  if ((!Wanted.MayCreate && !Wanted.MayChange) ||
      isWithinAny(Path, Files.ownFolders()) || isWithinAny(Path, Claimed))
    return true;
  const bool IsGranted = isWithinAny(Path, Setup.With.Granted);
  const bool IsTemporary = Temporary.contains(fs::path(Path).parent_path());
  if (IsGranted || IsTemporary) {
    Learnt->habitOf(TestName) = Habit::Shares;
    Shared.take();
  }

  const fs::file_status Status = statusOf(Path);
  // The call fails by itself, and should say why.
  if (fs::exists(Status) ? !Wanted.MayChange : !Wanted.MayCreate)
    return true;
  if (IsTemporary && !fs::exists(Status))
    return claim(Path);
  // Landlock knows the harmless devices.
  if (IsGranted || (fs::is_character_file(Status) && Wanted.Opens))
    return true;
  if (!Setup.ForDebugger && !Setup.isForBuild() &&
      !Learnt->HasWarned.exchange(true))
    warnOfRefusal(TestName, Setup.realName(Path));
  return false;
}

bool WriteGuard::claim(const std::string &Path) {
  return symlink(Path.c_str(), claimLink(Setup.Home, Claimed.size()).c_str()) ==
             0 &&
         Claimed.insert(Path).second;
}

void WriteGuard::endRun() {
  if (!Claimed.empty())
    removeClaimed(Setup.Home);
  Claimed.clear();
  Habit First = Habit::Unknown;
  Learnt->habitOf(TestName).compare_exchange_strong(First, Habit::Private);
}

void removeClaimed(const std::string &Home) {
  for (size_t Number = 0;; ++Number) {
    const std::string Link = claimLink(Home, Number);
    std::error_code Missing;
    const fs::path Path = fs::read_symlink(Link, Missing);
    if (Missing)
      return;
    removeTree(Path);
    unlink(Link.c_str());
  }
}

} // namespace fep
