#include "engine/Obstacle.h"

#include "support/Secrets.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <seccomp.h>
#include <set>

namespace fep {

static std::string nameOfCall(int64_t Call) {
  const std::unique_ptr<char, decltype(&std::free)> Name(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE,
                                       static_cast<int>(Call)),
      std::free);
  return Name ? Name.get() : "system call " + std::to_string(Call);
}

std::string describeRefusedCall(Fallback Why, int64_t Call,
                                llvm::StringRef Path) {
  const std::string File = printable(
      hideSecrets(Path.starts_with("/dev/") || Path.starts_with("/proc/")
                      ? Path
                      : llvm::sys::path::filename(Path)));
  switch (Why) {
  case Fallback::SystemCall:
    return Call < 0       ? "it reads the processor's cycle counter"
           : File.empty() ? "it calls " + nameOfCall(Call)
                          : "it opens " + File;
  case Fallback::WrittenFile:
    return "it writes " + (File.empty() ? "a file" : File);
  case Fallback::ThreadOrChild:
    return "it starts a thread or a child, with " + nameOfCall(Call);
  case Fallback::SignalHandler:
    return "it handles a signal";
  case Fallback::Memory:
    return "it needs much memory";
  case Fallback::Stuck:
    return "it runs long outside measured code";
  default:
    return "";
  }
}

/// The names of the other programs among the files that \p T opens.
static std::vector<std::string> programsStartedBy(const Test &T,
                                                  const Reads &Files) {
  std::set<std::string> Names;
  for (const std::string &Path : llvm::make_first_range(Files))
    if (const llvm::StringRef Name = llvm::sys::path::filename(Path);
        !Name.contains(".so") && llvm::sys::fs::can_execute(Path) &&
        !llvm::sys::fs::equivalent(Path, T.Command.Executable))
      Names.insert(printable(Name));
  return {Names.begin(), Names.end()};
}

std::string obstacleOf(const Test &T, const ReferenceRun &Reference) {
  if (Reference.Fastest == Engine::Snapshot)
    return "";
  if (!Reference.ByRunner.empty())
    return "its runner judges it";
  if (Reference.Reason == Fallback::ThreadOrChild && Reference.Read &&
      !T.isFromPool())
    if (const auto Names = programsStartedBy(T, *Reference.Read);
        !Names.empty())
      return "it starts " + someOf(Names, 3);
  return Reference.RefusedCall;
}

} // namespace fep
