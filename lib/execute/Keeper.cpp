#include "execute/Keeper.h"

#include "execute/Message.h"
#include "execute/ProcessSandbox.h"
#include "execute/Spawn.h"
#include "support/ScratchFolder.h"
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace fep {

static llvm::Error writeSetting(const char *Path, const std::string &Text) {
  const Descriptor File(open(Path, O_WRONLY));
  if (!File || write(*File, Text.data(), Text.size()) < 0)
    return systemError(fmt::format("write {}", Path));
  return llvm::Error::success();
}

/// The caller's next child is the first process of the new PID namespace.
static llvm::Error enterNamespaces() {
  const uid_t User = geteuid();
  const gid_t Group = getegid();
  if (unshare(CLONE_NEWNS | CLONE_NEWPID | (User ? CLONE_NEWUSER : 0)) != 0)
    return systemError("create namespaces");
  if (User == 0)
    return llvm::Error::success();
  const std::pair<const char *, std::string> Identity[] = {
      {"/proc/self/uid_map", fmt::format("{0} {0} 1", User)},
      {"/proc/self/setgroups", "deny"},
      {"/proc/self/gid_map", fmt::format("{0} {0} 1", Group)}};
  for (const auto &[Path, Text] : Identity)
    if (llvm::Error Problem = writeSetting(Path, Text))
      return Problem;
  return llvm::Error::success();
}

static llvm::Error doJobs(const Assignment &Task, const ViewSetup &Setup,
                          int Socket) {
  // Before a mount of this worker's own covers it.
  Turn Shared(Setup.Scratch);
  llvm::Expected<std::unique_ptr<View>> Files =
      Setup.With.Namespaces ? makeOverlayView(Setup) : makeCopyView(Setup);
  if (!Files)
    return Files.takeError();
  ProcessSandbox Box(Setup, **Files, Shared);

  bool Heard = sendMessage(Socket, {Message::Kind::Ready});
  for (size_t Job = 0; Heard && (Job = Task.NextJob++) < Task.Jobs;) {
    llvm::Expected<std::string> Reply = Task.Work(Box, Job);
    if (!Reply)
      return Reply.takeError();
    Heard = sendMessage(Socket, {Message::Kind::Reply, Job, std::move(*Reply)});
  }
  sendMessage(Socket, {Message::Kind::Finished});
  return llvm::Error::success();
}

[[noreturn]] static void leave(int Socket, llvm::Error Problem) {
  if (Problem)
    sendMessage(Socket, Message::fromError(std::move(Problem)));
  // The destructors and exit handlers belong to fep.
  _exit(0);
}

void becomeKeeper(const Assignment &Task, unsigned Index, int Socket) noexcept {
  // Out of the terminal's reach, so that Ctrl-C is not taken for a crash.
  if (Task.Files.ForDebugger)
    setpgid(0, 0);
  else
    setsid();
  resetInheritedState();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  ViewSetup Setup = Task.Files;
  Setup.Home = fmt::format("{}/{:05}", Setup.Scratch, Index);
  if (Setup.With.Namespaces)
    if (llvm::Error Problem = enterNamespaces())
      leave(Socket, std::move(Problem));

  const pid_t Worker = fork();
  if (Worker < 0)
    leave(Socket, systemError("start a worker"));
  if (Worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    leave(Socket, doJobs(Task, Setup, Socket));
  }

  const auto Ended = static_cast<int>(syscall(SYS_pidfd_open, Worker, 0));
  pollfd Either[] = {{Ended, POLLIN, 0}, {Socket, POLLRDHUP, 0}};
  poll(Either, std::size(Either), -1);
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
