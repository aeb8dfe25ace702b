#include "support/Subprocess.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/InterruptHook.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace fep {

// llvm::sys::ExecuteAndWait cannot choose the directory.
static llvm::Expected<pid_t> spawn(llvm::ArrayRef<std::string> Command,
                                   const std::string &Directory, int Messages) {
  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Messages, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Messages, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  if (!Directory.empty())
    posix_spawn_file_actions_addchdir_np(&Actions, Directory.c_str());
  // With a process group of its own, an interruption can also end the children
  // of a compiler driver.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);

  pid_t Child = 0;
  const int Problem = posix_spawnp(&Child, Words.front(), &Actions, &Attributes,
                                   Words.data(), environ);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  if (Problem == 0)
    return Child;
  errno = Problem;
  return systemError("run '" + Command.front() + "'" +
                     (Directory.empty() ? "" : " in '" + Directory + "'"));
}

llvm::Expected<CommandResult> runCommand(llvm::ArrayRef<std::string> Command,
                                         const std::string &Directory) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return systemError("make a pipe");
  const Descriptor Reader(Pipe[0]);
  llvm::Expected<pid_t> Child = spawn(Command, Directory, *Descriptor(Pipe[1]));
  if (!Child)
    return Child.takeError();

  const InterruptHook Stop([Group = *Child] {
    kill(-Group, SIGTERM);
    waitpid(Group, nullptr, 0);
  });
  llvm::SmallString<0> Messages;
  llvm::Error Unread = llvm::sys::fs::readNativeFileToEOF(*Reader, Messages);
  int Status = -1;
  llvm::sys::RetryAfterSignal(-1, waitpid, *Child, &Status, 0);
  if (Unread)
    return Unread;
  return CommandResult{Status == 0, Messages.str().str(),
                       WIFEXITED(Status) ? WEXITSTATUS(Status) : -1};
}

} // namespace fep
