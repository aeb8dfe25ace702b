#include "sandbox/ProcessSandbox.h"

#include "sandbox/GentleStop.h"
#include "sandbox/Judge.h"
#include "sandbox/Namespaces.h"
#include "support/Error.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <linux/futex.h>
#include <poll.h>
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

/// Whether the process has one thread and no signal handler, and waits on a
/// private futex with no time limit. That happens when a mutant has written
/// over a lock of libc.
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
  OutputCheck(const Descriptor &Output, std::optional<llvm::StringRef> Expected)
      : Output(Output), Expected(Expected) {}

  bool isRightSoFar() {
    if (!Expected)
      return true;
    const std::string Fresh = readRange(Output, Checked, Expected->size() + 1);
    if (!Expected->substr(Checked).starts_with(Fresh))
      return false;
    Checked += Fresh.size();
    return true;
  }

private:
  const Descriptor &Output;
  std::optional<llvm::StringRef> Expected;
  size_t Checked = 0;
};

/// Ends \p Child and all that it started.
Outcome reap(const Process &Child, bool Interrupted) {
  // Until it is reaped, no other process or group can have its id.
  if (Interrupted)
    kill(Child.Id, SIGKILL);
  kill(-Child.Id, SIGKILL);
  int Status = 0;
  rusage Usage = {};
  wait4(Child.Id, &Status, 0, &Usage);

  Outcome Result;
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

ProcessSandbox::ProcessSandbox(const ViewSetup &Setup, View &Files,
                               ExclusiveRunLock &Exclusive,
                               const KernelTables &Outside, int Socket)
    : Setup(Setup), Files(Files), Exclusive(Exclusive),
      Calls(Setup, Files, Exclusive, Outside),
      Caller(stopsGently(Setup) ? Socket : -1) {}

llvm::Expected<Outcome> ProcessSandbox::run(const Launch &How, const Test &T,
                                            Watcher MayGoOn) {
  if (Setup.With.Namespaces)
    removeIpcObjects();
  if (Setup.Lost.contains(T.Command.Executable))
    return missingWrite(T.Command.Executable).toError(T);
  Launch OwnLaunch = How;
  Test OwnTest = T;
  Files.adapt(OwnLaunch, OwnTest);
  OwnLaunch.Environment.insert(OwnLaunch.Environment.begin(),
                               OwnTest.Command.Environment.begin(),
                               OwnTest.Command.Environment.end());
  llvm::Expected<Outcome> Result =
      T.isFromPool() ? runFromPool(OwnLaunch, OwnTest, MayGoOn)
                     : runCommand(std::move(OwnLaunch), OwnTest, MayGoOn);
  if (!Result)
    return Result;
  if (How.IsBuild) {
    if (llvm::Error Problem = Files.restore(&Result->Files))
      return Problem;
    return Result;
  }
  if (!T.isFromPool())
    Result->Files.clear();
  if (llvm::Error Problem =
          Files.restore(T.isFromPool() ? &Result->Files : nullptr))
    return Problem;
  Result->Files = resultsAmong(Result->Files, T, Setup);
  return Result;
}

bool ProcessSandbox::waitFor(const Process &Child, double Start,
                             Watcher MayGoOn) {
  pollfd Events[] = {{*Child.Ended, POLLIN, 0},
                     {*Child.Trap, POLLIN, 0},
                     {*Pipe, POLLIN, 0},
                     {Caller, POLLRDHUP, 0}};
  auto &[Ended, Trap, Output, HungUp] = Events;
  for (double LastAsked = Start;;) {
    poll(Events, std::size(Events), TickMilliseconds);
    if (Ended.revents) {
      // The processes that the child started are still there. Check them once
      // more, since the periodic checks may have missed them.
      if (LastAsked != Start)
        Calls.look();
      return true;
    }
    if (HungUp.revents)
      return false;
    if (Output.revents)
      drainPipe();
    if (Trap.revents & POLLIN)
      Calls.answer(Trap.fd);
    else if (Trap.revents)
      Trap.fd = -1;
    const double Now = Exclusive.seconds();
    if ((Now - LastAsked) * 1000 < TickMilliseconds)
      continue;
    LastAsked = Now;
    Calls.look();
    if (!MayGoOn({Now - Start, cpuSeconds(Child.Id), isDeadlocked(Child.Id)}))
      return false;
  }
}

void ProcessSandbox::windDown(const Process &Child) {
  stopGently(Setup, [&] {
    pollfd Trap = {*Child.Trap, POLLIN, 0};
    poll(&Trap, 1, TickMilliseconds);
    if (Trap.revents & POLLIN)
      Calls.answer(Trap.fd);
    drainPipe();
  });
}

llvm::Expected<Outcome> ProcessSandbox::runProcess(const Launch &How,
                                                   const Test &T,
                                                   std::array<int, 3> Streams,
                                                   Watcher MayGoOn) {
  if (T.Command.IsExclusive)
    Exclusive.take();
  const Restraints Within = {Files.ruleset(), Calls.beginRun(How, T)};
  const auto Leave = llvm::make_scope_exit([&] {
    Calls.endRun();
    Exclusive.release();
  });
  const double Start = Exclusive.seconds();
  llvm::Expected<Process> Child =
      spawn(How, T.Arguments, T.Command.Directory, Streams, Within);
  if (!Child)
    return Child.takeError();
  if (How.AuditsWatch)
    answerOnSameCore(*Child->Trap);
  const bool MustStop = !waitFor(*Child, Start, MayGoOn);
  const bool IsGentle = MustStop && stopsGently(Setup);
  if (IsGentle)
    windDown(*Child);
  Outcome Result = reap(*Child, MustStop);
  Result.Stopped |= IsGentle;
  Result.WallSeconds = Exclusive.seconds() - Start;
  Calls.report(Streams[STDOUT_FILENO], Result);
  return Result;
}

llvm::Expected<Outcome> ProcessSandbox::runCommand(Launch How, const Test &T,
                                                   Watcher MayGoOn) {
  const TestCommand &Rules = T.Command;
  const Descriptor Input(open("/dev/null", O_RDONLY));
  const Descriptor Output =
      How.KeepErrors ? makeMemoryFile() : Descriptor(open("/dev/null", O_RDWR));
  if (!Input || !Output)
    return systemError("make a file for a test's output");
  How.Executable = How.Name = Rules.Executable;
  if (How.IsBuild || (Rules.readsOutput() && !Setup.ForDebugger))
    return runThroughPipe(How, T, {*Input, *Output}, MayGoOn);
  llvm::Expected<Outcome> Result = runProcess(
      How, T,
      Setup.ForDebugger ? std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}
                        : std::array{*Input, *Output, *Output},
      MayGoOn);
  if (!Result)
    return Result;

  Result->IsSkipped = isSkipped(Rules, Result->Status);
  // `SIGSYS` stays as it is: it is the fork engine's way to say that it cannot
  // serve this test.
  if (Result->Status.Signal != SIGSYS)
    Result->Status = failureOf(Rules, Result->Status);
  if (How.KeepErrors)
    Result->Errors = readRange(Output, 0, SIZE_MAX);
  return Result;
}

/// Runners use a pipe too. A file would lose its start when the test writes `>
/// /dev/stderr`.
llvm::Expected<Outcome>
ProcessSandbox::runThroughPipe(const Launch &How, const Test &T,
                               std::array<int, 2> Others, Watcher MayGoOn) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return systemError("make a pipe for a test's output");
  Pipe = Descriptor(Ends[0]);
  const Descriptor Writer(Ends[1]);
  fcntl(*Pipe, F_SETFL, O_NONBLOCK);
  const auto [Input, Errors] = Others;
  llvm::Expected<Outcome> Result = runProcess(
      How, T,
      {Input, *Writer,
       How.IsBuild || T.Command.Read == ReadStreams::Both ? *Writer : Errors},
      [&](const Running &Now) {
        return Piped.size() <= How.Caps.OutputBytes && MayGoOn(Now);
      });
  while (drainPipe()) {
  }
  if (Result)
    Result->Output = std::move(Piped);
  Piped.clear();
  Pipe = {};
  return Result;
}

bool ProcessSandbox::drainPipe() {
  char Buffer[1 << 16];
  const ssize_t Size = read(*Pipe, Buffer, sizeof Buffer);
  Piped.append(Buffer, std::max<ssize_t>(Size, 0));
  return Size > 0;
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

  OutputCheck Check(Output, How.ExpectedOutput);
  llvm::Expected<Outcome> Result =
      runProcess(How, T, {*Input, *Output, *Errors}, [&](const Running &Now) {
        return Check.isRightSoFar() && MayGoOn(Now);
      });
  if (!Result)
    return Result;
  Result->Output =
      readRange(Output, 0,
                How.ExpectedOutput ? How.ExpectedOutput->size() + SurplusBytes
                                   : SIZE_MAX);
  if (How.KeepErrors)
    Result->Errors = readRange(Errors, 0, SIZE_MAX);
  return Result;
}

} // namespace fep
