#include "sandbox/WriteGuard.h"

#include "sandbox/FileWatch.h"
#include "sandbox/Landlock.h"
#include "sandbox/Spawn.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include <atomic>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <sys/mman.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// Whether a test writes where workers share files.
enum class Habit : uint8_t { Unknown, Private, Shares };

/// The habit of each test. All of fep's workers share this table, and it
/// outlives them.
struct HabitTable {
  /// Indexed by a hash of the test's name. After a collision, a test may wait
  /// for the exclusive-run lock needlessly, or once take it only at its first
  /// write.
  std::atomic<Habit> Habits[1 << 20];

  std::atomic<Habit> &habitOf(const std::string &Name) {
    return Habits[std::hash<std::string>()(Name) % std::size(Habits)];
  }
};

HabitTable *KnownHabits = nullptr;

fs::file_status statusOfTarget(const std::string &Path) {
  std::error_code Missing;
  return fs::symlink_status(Path, Missing);
}

std::string claimLink(const std::string &Home, size_t Number) {
  return fmt::format("{}/claim-{}", Home, Number);
}

/// Whether the run holds the other end of the terminal at \p Path.
bool isOwnTerminal(llvm::StringRef Path) {
  const std::string Line =
      fmt::format("tty-index:\t{}\n", Path.rsplit('/').second.str());
  return llvm::any_of(descriptorsOfDescendants(), [&](std::string Entry) {
    std::string Facts;
    Entry.replace(Entry.find("/fd/"), 3, "/fdinfo");
    std::getline(std::ifstream(Entry), Facts, '\0');
    return llvm::StringRef(Facts).contains(Line);
  });
}

bool isHarmlessDevice(const std::string &Path) {
  return llvm::is_contained(HarmlessDevices, Path) || Path == "/dev/pts/ptmx" ||
         (isWithin(Path, "/dev/pts") && isOwnTerminal(Path));
}

} // namespace

llvm::Error WriteGuard::prepare() {
  static void *const Memory =
      mmap(nullptr, sizeof(HabitTable), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Memory == MAP_FAILED)
    return systemError("share memory with the workers");
  // Its pages are zero, and cost nothing until they are used.
  KnownHabits = static_cast<HabitTable *>(Memory);
  return llvm::Error::success();
}

WriteGuard::WriteGuard(const ViewSetup &Setup, const View &Files,
                       ExclusiveRunLock &Exclusive)
    : Setup(Setup), Files(Files), Exclusive(Exclusive) {}

void WriteGuard::beginRun(const Test &T) {
  TestName = T.Name;
  // Take the lock now, unless the test is known to share nothing. It may look
  // for its file before it writes it, and reads are not held.
  if (KnownHabits->habitOf(TestName) != Habit::Private)
    Exclusive.take();
}

void WriteGuard::takeExclusiveLock() {
  KnownHabits->habitOf(TestName) = Habit::Shares;
  Exclusive.take();
}

bool WriteGuard::owns(const std::string &Path) const {
  return Files.holds(Path) || isWithinAny(Path, Claimed);
}

CallAnswer WriteGuard::check(const Access &Wanted) {
  if (Wanted.Spelled.empty())
    return {-EACCES, Hindrance{"writing once it has closed its memory to fep",
                               "run fep where it can make namespaces"}};
  const std::string &Path = Wanted.Path;
  if (Path.empty() || owns(Path) ||
      (Setup.ForDebugger && isWithinAny(Path, {"/proc", "/dev/pts"})))
    return {};
  const bool IsGranted = isWithinAny(Path, Setup.With.Granted);
  const bool IsTemporary = Temporary.contains(fs::path(Path).parent_path());
  if (IsGranted || IsTemporary)
    takeExclusiveLock();

  const fs::file_status Status = statusOfTarget(Path);
  // The call fails by itself, and should say why.
  if (fs::exists(Status) ? !Wanted.MayChange : !Wanted.MayCreate)
    return {};
  if (IsTemporary && !fs::exists(Status) && claim(Path))
    return {};
  if (IsGranted) {
    Written.insert(Path);
    return {};
  }
  if (Wanted.Opens && isHarmlessDevice(Path))
    return {};
  return {-EACCES, refusedWrite(Wanted, Setup)};
}

void WriteGuard::addChanges(FileChanges &Changes) const {
  PathSet Paths = Written;
  for (const std::string &Path : Claimed)
    addTree("", Path, Paths);
  for (const std::string &Path : Paths)
    if (const uint64_t Digest = digestOfEntry(Path))
      Changes[Path] = Digest;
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
  Written.clear();
  Habit First = Habit::Unknown;
  KnownHabits->habitOf(TestName).compare_exchange_strong(First, Habit::Private);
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
