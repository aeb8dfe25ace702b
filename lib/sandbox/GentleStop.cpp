#include "sandbox/GentleStop.h"

#include "sandbox/Spawn.h"
#include "support/Clock.h"
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <set>

namespace fep {

/// Suspends the descendants of \p Top, so that they start and write nothing
/// more, and returns them.
static std::set<pid_t> suspendBelow(pid_t Top) {
  std::set<pid_t> Suspended;
  for (bool HasNew = true; std::exchange(HasNew, false);)
    for (const pid_t Each : descendantsOf(Top))
      if (Suspended.insert(Each).second)
        HasNew |= kill(Each, SIGSTOP) == 0;
  return Suspended;
}

/// Whether the descriptor that has this \p Entry in /proc may overwrite its
/// file. A journal such as Ninja's is only appended to, and survives a stop.
static bool overwrites(const std::filesystem::path &Entry) {
  std::ifstream Facts(Entry.parent_path().replace_filename("fdinfo") /
                      Entry.filename());
  int Flags = 0;
  for (std::string Word; Facts >> Word;)
    if (Word == "flags:")
      Facts >> std::oct >> Flags;
  return (Flags & O_ACCMODE) != O_RDONLY && !(Flags & O_APPEND);
}

static std::set<std::string> filesBeingWritten(const ViewSetup &Setup) {
  std::set<std::string> Paths;
  for (const std::string &Entry : descriptorsOfDescendants()) {
    std::error_code Closed;
    const std::string Path = std::filesystem::read_symlink(Entry, Closed);
    // What `FEP_WRITABLE` names is the user's.
    const auto Holds = [&](const std::string &Folder) {
      return isWithin(Path, Folder) &&
             !llvm::is_contained(Setup.With.Granted, Folder);
    };
    if (llvm::any_of(Setup.Kept, Holds) && overwrites(Entry) &&
        std::filesystem::is_regular_file(Path, Closed))
      Paths.insert(Path);
  }
  return Paths;
}

void stopGently(const ViewSetup &Setup, llvm::function_ref<void()> Wait) {
  const std::set<pid_t> Processes = suspendBelow(getpid());
  for (const std::string &Path : filesBeingWritten(Setup))
    unlink(Path.c_str());
  // Each has the signal before any goes on. Make would otherwise see a command
  // fail, and keep its target.
  for (const int Signal : {SIGTERM, SIGCONT})
    for (const pid_t Each : Processes)
      kill(Each, Signal);
  // A process that has ended holds no descriptor, even before it is reaped.
  for (const Clock::time_point Start = Clock::now();
       1000 * secondsSince(Start) < GraceMilliseconds &&
       !descriptorsOfDescendants().empty();)
    Wait();
}

void killBelow(pid_t Parent) {
  if (llvm::is_contained(descendantsOf(getpid()), Parent))
    for (const pid_t Each : suspendBelow(Parent))
      kill(Each, SIGKILL);
}

} // namespace fep
