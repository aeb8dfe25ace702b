#include "sandbox/Workers.h"

#include "sandbox/Contained.h"
#include "sandbox/Keeper.h"
#include "sandbox/LostWrites.h"
#include "sandbox/WorkerMessage.h"
#include "sandbox/WriteGuard.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Packing.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <cstring>
#include <fmt/core.h>
#include <list>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace fep {
namespace {

/// fep's hold on one worker, which ends with it.
class Worker {
public:
  Worker(pid_t Keeper, Descriptor Socket)
      : Keeper(Keeper), Socket(std::move(Socket)), Hook([this] { stop(); }) {}
  ~Worker() { stop(); }

  int socket() const { return *Socket; }

  /// Waits for the next message. A failure, or the worker's death, becomes an
  /// error.
  llvm::Expected<WorkerMessage> receive() {
    std::optional<WorkerMessage> Received = receiveMessage(*Socket);
    if (!Received)
      return death(stop());
    if (Received->What == WorkerMessage::Kind::Failed)
      return Received->toError();
    return std::move(*Received);
  }

private:
  /// Ends the worker, waits until its processes are gone, and returns the
  /// keeper's status.
  int stop() {
    int Status = 0;
    if (Keeper != 0) {
      shutdown(*Socket, SHUT_RDWR);
      llvm::sys::RetryAfterSignal(-1, waitpid, Keeper, &Status, 0);
      Keeper = 0;
    }
    return Status;
  }

  static llvm::Error death(int Status) {
    const int Signal =
        WIFSIGNALED(Status) ? WTERMSIG(Status) : WEXITSTATUS(Status);
    return broken(fmt::format("a worker died ({})",
                              Signal ? strsignal(Signal) : "it exited early"),
                  {"if the machine ran out of memory, try fewer jobs with -j"});
  }

  pid_t Keeper;
  Descriptor Socket;
  InterruptHook Hook;
};

class WorkerSet {
public:
  explicit WorkerSet(WorkerTask &Task) : Task(Task) {}

  /// Starts the first worker, which shows what this machine allows.
  llvm::Error startFirst() {
    llvm::Error Problem = start();
    if (!Problem)
      Problem = Workers.front().receive().takeError();
    if (Problem)
      Workers.clear();
    return Problem;
  }

  llvm::Error start() {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
      return systemError("make a socket for a worker");
    Descriptor Ours(Ends[0]);
    const Descriptor Theirs(Ends[1]);
    const pid_t Keeper = fork();
    if (Keeper < 0)
      return systemError("start a worker");
    if (Keeper == 0) {
      // Our ends must close when fep dies.
      close(*Ours);
      for (const Worker &Other : Workers)
        close(Other.socket());
      becomeKeeper(Task, Workers.size(), *Theirs);
    }
    Workers.emplace_back(Keeper, std::move(Ours));
    return llvm::Error::success();
  }

  llvm::Error collect(const WorkerSetup &Setup, ReplyFunction OnReply) {
    std::vector<pollfd> Sockets;
    for (const Worker &Each : Workers)
      Sockets.push_back({Each.socket(), POLLIN, 0});
    for (size_t Busy = Workers.size(); Busy > 0 && !Setup.isOverdue();) {
      if (llvm::sys::RetryAfterSignal(
              -1, poll, Sockets.data(), Sockets.size(),
              Setup.Deadline || Setup.HeedsStop ? 20 : -1) < 0)
        return systemError("wait for the workers");
      for (auto [Each, Socket] : llvm::zip(Workers, Sockets)) {
        if (!Socket.revents)
          continue;
        llvm::Expected<WorkerMessage> Received = Each.receive();
        if (!Received)
          return Received.takeError();
        if (Received->What == WorkerMessage::Kind::Finished) {
          Socket.fd = -1;
          --Busy;
        } else if (Received->What == WorkerMessage::Kind::Reply) {
          if (llvm::Error Problem = OnReply(Received->Job, Received->Text))
            return Problem;
        }
      }
    }
    return llvm::Error::success();
  }

private:
  WorkerTask &Task;
  std::list<Worker> Workers;
};

llvm::Expected<std::string> resolveWorkFolder(const std::string &Path) {
  llvm::SmallString<128> Real;
  if (const std::error_code EC = llvm::sys::fs::real_path(Path + "/.", Real))
    return badInput(
        fmt::format("cannot use the work folder '{}': {}", Path, EC.message()),
        {"tests run in that folder, which --workdir chooses"});
  return Real.str().str();
}

void adaptToBuild(const Containment &Within, ViewSetup &Files) {
  for (const std::string &Folder : Within.Writable)
    Files.Kept.insert(realPath(Folder));
  Files.Kept.erase("");
  Files.IsCapped = Within.Caps.has_value();
  if (!Within.MayDownload)
    return;
  Files.With.OpensNetwork = true;
  for (const std::string &Path : Files.With.Granted)
    if (isFolder(Path) && !isWithin(Path, "/dev"))
      Files.Kept.insert(Path);
}

} // namespace

bool WorkerSetup::isOverdue() const {
  return (Deadline && std::chrono::steady_clock::now() >= *Deadline) ||
         (HeedsStop && isStopRequested());
}

llvm::Error runJobs(const WorkerSetup &Setup, size_t Jobs, JobFunction Work,
                    ReplyFunction OnReply) {
  if (Jobs == 0)
    return llvm::Error::success();
  llvm::Expected<Protections> With = requestedProtections();
  if (!With)
    return With.takeError();
  if (llvm::Error Problem = WriteGuard::prepare())
    return Problem;
  llvm::Expected<std::string> WorkFolder = resolveWorkFolder(Setup.WorkFolder);
  if (!WorkFolder)
    return WorkFolder.takeError();
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();

  // Workers help themselves to jobs, and so never wait for a busy caller.
  using Counter = std::atomic<size_t>;
  void *Shared = mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    return systemError("share memory with the workers");
  const auto Unmap =
      llvm::make_scope_exit([&] { munmap(Shared, sizeof(Counter)); });
  Counter &NextJob = *new (Shared) Counter(0);

  WorkerTask Task{{*With, *WorkFolder, Scratch->path(), Setup.ForDebugger},
                  Jobs,
                  NextJob,
                  Work};
  Task.Files.Lost = Setup.Build ? Setup.Build->Lost : lostWrites();
  if (Setup.Build)
    adaptToBuild(*Setup.Build, Task.Files);
  WorkerSet Workers(Task);
  llvm::Error Problem = Workers.startFirst();
  std::string Refusal;
  if (Problem && Task.Files.With.Namespaces) {
    Refusal = llvm::toString(std::move(Problem));
    Task.Files.With.doWithoutNamespaces();
    Problem = Workers.startFirst();
  }
  warnOfGaps(Task.Files.With, Refusal);
  for (size_t I = 1; !Problem && I < std::min<size_t>(Setup.Count, Jobs); ++I)
    Problem = Workers.start();
  return Problem ? std::move(Problem) : Workers.collect(Setup, OnReply);
}

llvm::Error
collectOutcomes(const WorkerSetup &Setup, size_t Jobs, OutcomeFunction Work,
                llvm::function_ref<void(size_t Job, Outcome)> OnOutcome) {
  return runJobs(
      Setup, Jobs,
      [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
        llvm::Expected<Outcome> Run = Work(Box, Job);
        if (!Run)
          return Run.takeError();
        return pack(*Run);
      },
      [&](size_t Job, llvm::StringRef Reply) {
        Outcome Run;
        unpack(Reply, Run);
        OnOutcome(Job, std::move(Run));
        return llvm::Error::success();
      });
}

} // namespace fep
