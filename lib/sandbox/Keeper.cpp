#include "sandbox/Keeper.h"

#include "sandbox/GentleStop.h"
#include "sandbox/Namespaces.h"
#include "sandbox/Privileges.h"
#include "sandbox/ProcessSandbox.h"
#include "sandbox/Spawn.h"
#include "sandbox/WorkerMessage.h"
#include "support/ScratchFolder.h"
#include <csignal>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace fep {

static llvm::Expected<std::unique_ptr<View>> makeView(const ViewSetup &Setup) {
  if (!Setup.With.Namespaces)
    return Setup.isForBuild() ? makeInPlaceView(Setup) : makeCopyView(Setup);
  if (llvm::Error Problem = furnishNamespaces(Setup.With, Setup.IsCapped))
    return Problem;
  return makeOverlayView(Setup);
}

static llvm::Error doJobs(const WorkerTask &Task, const ViewSetup &Setup,
                          const KernelTables &Outside, int Socket) {
  // Open the folder now, before a mount of this worker's own covers it.
  ExclusiveRunLock Exclusive(Setup.Scratch);
  llvm::Expected<std::unique_ptr<View>> Files = makeView(Setup);
  if (!Files)
    return Files.takeError();
  if (llvm::Error Problem = withholdPrivileges(Setup.With))
    return Problem;
  ProcessSandbox Box(Setup, **Files, Exclusive, Outside, Socket);

  bool Heard = sendMessage(Socket, {WorkerMessage::Kind::Ready});
  for (size_t Job = 0; Heard && (Job = Task.NextJob++) < Task.Jobs;) {
    llvm::Expected<std::string> Reply = Task.Work(Box, Job);
    if (!Reply)
      return Reply.takeError();
    Heard = sendMessage(Socket,
                        {WorkerMessage::Kind::Reply, Job, std::move(*Reply)});
  }
  sendMessage(Socket, {WorkerMessage::Kind::Finished});
  return llvm::Error::success();
}

[[noreturn]] static void leave(int Socket, llvm::Error Problem) {
  if (Problem)
    sendMessage(Socket, WorkerMessage::fromError(std::move(Problem)));
  // The destructors and exit handlers belong to fep.
  _exit(0);
}

void becomeKeeper(const WorkerTask &Task, unsigned Index, int Socket) noexcept {
  // Leave the terminal's foreground, so that Ctrl-C does not reach a run and
  // look like a crash.
  if (Task.Files.ForDebugger)
    setpgid(0, 0);
  else
    setsid();
  // Builds start from several threads, whose files and sockets must close when
  // those threads close them.
  if (Task.Files.isForBuild()) {
    close_range(STDERR_FILENO + 1, Socket - 1, 0);
    closefrom(Socket + 1);
  }
  resetInheritedState();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  ViewSetup Setup = Task.Files;
  Setup.Home = fmt::format("{}/{:05}", Setup.Scratch, Index);
  const KernelTables Outside;
  if (Setup.With.Namespaces)
    if (llvm::Error Problem = enterNamespaces(Setup.With))
      leave(Socket, std::move(Problem));

  const pid_t Worker = fork();
  if (Worker < 0)
    leave(Socket, systemError("start a worker"));
  if (Worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    leave(Socket, doJobs(Task, Setup, Outside, Socket));
  }

  const auto Ended = static_cast<int>(syscall(SYS_pidfd_open, Worker, 0));
  pollfd Either[] = {{Ended, POLLIN, 0}, {Socket, POLLRDHUP, 0}};
  poll(Either, std::size(Either), -1);
  // The worker of a build watches the socket too, and stops the build itself.
  if (stopsGently(Setup))
    poll(Either, 1, 2 * GraceMilliseconds);
  kill(Worker, SIGKILL);
  int Status = 0;
  waitpid(Worker, &Status, 0);
  if (!Setup.With.Namespaces) {
    endDescendants();
    removeClaimed(Setup.Home);
    removeTree(Setup.Home);
  }
  _exit(WIFSIGNALED(Status) ? WTERMSIG(Status) : 0);
}

} // namespace fep
