#include "execute/ProcessSandbox.h"

#include "execute/Judge.h"
#include "execute/Spawn.h"
#include "support/Error.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <linux/futex.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace fep {
namespace {

constexpr int TickMilliseconds = 10;
/// How much of a flood is kept, past the end of the expected output.
constexpr size_t SurplusBytes = 4096;

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point Start) {
  return std::chrono::duration<double>(Clock::now() - Start).count();
}

double seconds(const timeval &Time) {
  return static_cast<double>(Time.tv_sec) +
         static_cast<double>(Time.tv_usec) / 1e6;
}

double cpuSeconds(pid_t Id) {
  clockid_t CpuClock = 0;
  timespec Time = {};
  if (clock_getcpuclockid(Id, &CpuClock) == 0)
    clock_gettime(CpuClock, &Time);
  return static_cast<double>(Time.tv_sec) +
         static_cast<double>(Time.tv_nsec) / 1e9;
}

/// As when a mutant has written over a lock of libc: one thread with no signal
/// handler waits on a private futex, with no time limit.
bool isDeadlocked(pid_t Id) {
  std::ifstream Call(fmt::format("/proc/{}/syscall", Id));
  long Number = 0;
  uint64_t Address = 0, Operation = 0, Value = 0, Limit = 0;
  Call >> Number >> std::hex >> Address >> Operation >> Value >> Limit;
  if (!Call || Number != SYS_futex || Operation != FUTEX_WAIT_PRIVATE || Limit)
    return false;
  std::string Status;
  std::getline(std::ifstream(fmt::format("/proc/{}/status", Id)), Status, '\0');
  return llvm::StringRef(Status).contains("\nThreads:\t1\n") &&
         llvm::StringRef(Status).contains("\nSigCgt:\t0000000000000000\n");
}

Descriptor makeMemoryFile() {
  Descriptor File(memfd_create("output", 0));
  if (File)
    fcntl(*File, F_SETFL, O_APPEND);
  return File;
}

/// The bytes of \p File from offset \p Begin up to \p End or its own end.
std::string readRange(const Descriptor &File, size_t Begin, size_t End) {
  struct stat Status = {};
  fstat(*File, &Status);
  End = std::min(End, static_cast<size_t>(Status.st_size));
  std::string Bytes(End > Begin ? End - Begin : 0, '\0');
  size_t Filled = 0;
  for (ssize_t Count = 1; Count > 0 && Filled < Bytes.size();) {
    Count = pread(*File, &Bytes[Filled], Bytes.size() - Filled,
                  static_cast<off_t>(Begin + Filled));
    Filled += std::max<ssize_t>(Count, 0);
  }
  Bytes.resize(Filled);
  return Bytes;
}

/// Holds a run's output against the expected one, as it grows.
class OutputCheck {
public:
  OutputCheck(const Descriptor &Output, const std::string *Expected)
      : Output(Output), Expected(Expected) {}

  bool isRightSoFar() {
    if (!Expected)
      return true;
    const std::string Fresh = readRange(Output, Checked, Expected->size() + 1);
    if (Expected->compare(Checked, Fresh.size(), Fresh) != 0)
      return false;
    Checked += Fresh.size();
    return true;
  }

private:
  const Descriptor &Output;
  const std::string *Expected;
  size_t Checked = 0;
};

/// Waits until \p Child ends or must be stopped, and then ends all it started.
Outcome supervise(const Process &Child, Clock::time_point Start,
                  OutputCheck Check, Watcher MayGoOn) {
  bool Interrupted = false;
  pollfd Ended = {*Child.Ended, POLLIN, 0};
  while (!Interrupted && poll(&Ended, 1, TickMilliseconds) <= 0)
    Interrupted = !Check.isRightSoFar() ||
                  !MayGoOn({secondsSince(Start), cpuSeconds(Child.Id),
                            isDeadlocked(Child.Id)});

  // Until it is reaped, no other process or group can have its id.
  if (Interrupted)
    kill(Child.Id, SIGKILL);
  kill(-Child.Id, SIGKILL);
  int Status = 0;
  rusage Usage = {};
  wait4(Child.Id, &Status, 0, &Usage);

  Outcome Result;
  Result.WallSeconds = secondsSince(Start);
  Result.CpuSeconds = seconds(Usage.ru_utime) + seconds(Usage.ru_stime);
  if (WIFSIGNALED(Status))
    Result.Status.Signal = WTERMSIG(Status);
  else
    Result.Status.Code = WEXITSTATUS(Status);
  // It may have ended by itself just before the signal.
  Result.Stopped = Interrupted && Result.Status.Signal == SIGKILL;
  endDescendants();
  return Result;
}

} // namespace

llvm::Expected<Outcome> ProcessSandbox::run(const Launch &How, const Test &T,
                                            Watcher MayGoOn) {
  return T.isFromPool() ? runFromPool(How, T, MayGoOn)
                        : runCommand(How, T, MayGoOn);
}

llvm::Expected<Outcome> ProcessSandbox::runCommand(Launch How, const Test &T,
                                                   Watcher MayGoOn) {
  const TestCommand &Rules = T.Command;
  const Descriptor Input(open("/dev/null", O_RDONLY));
  const Descriptor Output = How.KeepErrors || Rules.readsOutput()
                                ? makeMemoryFile()
                                : Descriptor(open("/dev/null", O_RDWR));
  if (!Input || !Output)
    return systemError("make a file for a test's output");
  How.Executable = How.Name = Rules.Executable;
  How.Environment.insert(How.Environment.begin(), Rules.Environment.begin(),
                         Rules.Environment.end());

  if (Rules.IsExclusive && flock(Turn, LOCK_EX) != 0)
    return systemError("wait for a test's turn");
  const auto Unlock = llvm::make_scope_exit([&] { flock(Turn, LOCK_UN); });
  const Clock::time_point Start = Clock::now();
  llvm::Expected<Process> Child =
      spawn(How, T.Arguments, Rules.Directory, {*Input, *Output, *Output});
  if (!Child)
    return Child.takeError();
  Outcome Result = supervise(*Child, Start, {Output, nullptr}, MayGoOn);
  std::string Text = readRange(Output, 0, SIZE_MAX);
  Result.IsSkipped = isSkipped(Rules, Result.Status, Text);
  // The fork engine's way to say that it cannot serve this test.
  if (Result.Status.Signal != SIGSYS)
    Result.Status = failureOf(Rules, Result.Status, Text);
  if (How.KeepErrors)
    Result.Errors = std::move(Text);
  if (llvm::Error Problem = Files.restore().takeError())
    return Problem;
  return Result;
}

llvm::Expected<Outcome>
ProcessSandbox::runFromPool(const Launch &How, const Test &T, Watcher MayGoOn) {
  const std::string InputPath = T.Input.value_or("/dev/null");
  const Descriptor Input(open(InputPath.c_str(), O_RDONLY));
  if (!Input)
    return badInput(
        fmt::format("cannot open '{}', the input of test {}: {}", InputPath,
                    T.Name, llvm::sys::StrError()),
        {"'< FILE' is relative to the work folder, which is the pool's folder "
         "unless --workdir names another"});
  const Descriptor Output = makeMemoryFile();
  const Descriptor Errors = How.KeepErrors
                                ? makeMemoryFile()
                                : Descriptor(open("/dev/null", O_WRONLY));
  if (!Output || !Errors)
    return systemError("make a file for a test's output");

  const Clock::time_point Start = Clock::now();
  llvm::Expected<Process> Child =
      spawn(How, T.Arguments, ".", {*Input, *Output, *Errors});
  if (!Child)
    return Child.takeError();
  Outcome Result =
      supervise(*Child, Start, {Output, How.ExpectedOutput}, MayGoOn);

  Result.Output =
      readRange(Output, 0,
                How.ExpectedOutput ? How.ExpectedOutput->size() + SurplusBytes
                                   : SIZE_MAX);
  if (How.KeepErrors)
    Result.Errors = readRange(Errors, 0, SIZE_MAX);
  if (llvm::Error Problem = Files.restore().moveInto(Result.Files))
    return Problem;
  return Result;
}

} // namespace fep
