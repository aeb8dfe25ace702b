#include "execute/Namespaces.h"

#include "execute/View.h"
#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VersionTuple.h"
#include <fcntl.h>
#include <fmt/core.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/utsname.h>

namespace fep {

static llvm::Error writeSetting(const char *Path, const std::string &Text) {
  const Descriptor File(open(Path, O_WRONLY));
  if (!File || write(*File, Text.data(), Text.size()) < 0)
    return systemError(fmt::format("write {}", Path));
  return llvm::Error::success();
}

llvm::Error enterNamespaces(const Protections &With) {
  const uid_t User = geteuid();
  const gid_t Group = getegid();
  if (unshare(CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC |
              (With.OpensNetwork ? 0 : CLONE_NEWNET) |
              (User ? CLONE_NEWUSER : 0)) != 0)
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

static llvm::Error startLoopback() {
  const Descriptor Socket(socket(AF_INET, SOCK_DGRAM, 0));
  ifreq Loopback = {{"lo"}, {}};
  Loopback.ifr_flags = IFF_UP;
  if (ioctl(*Socket, SIOCSIFFLAGS, &Loopback) != 0)
    return systemError("start a private loopback");
  // A connection in TIME_WAIT would keep the next run from binding its port.
  return writeSetting("/proc/sys/net/ipv4/tcp_max_tw_buckets", "0");
}

/// Before Linux 6.14, root would set the limit of the whole machine.
static bool isPidMaxPerNamespace() {
  utsname System = {};
  uname(&System);
  const llvm::StringRef Numbers =
      llvm::StringRef(System.release).take_while([](char C) {
        return llvm::isDigit(C) || C == '.';
      });
  llvm::VersionTuple Version;
  return !Version.tryParse(Numbers) && Version >= llvm::VersionTuple(6, 14);
}

llvm::Error furnishNamespaces(const Protections &With, bool CapsTasks) {
  // First of all, so that no mount shows outside.
  if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0)
    return systemError("make the mounts private");
  if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC,
            nullptr) != 0)
    return systemError("mount /proc");
  // RLIMIT_NPROC would not bind root. Where this fails, the rest still serves.
  if (CapsTasks && isPidMaxPerNamespace())
    llvm::consumeError(
        writeSetting("/proc/sys/kernel/pid_max", std::to_string(MostTasks)));
  return With.OpensNetwork ? llvm::Error::success() : startLoopback();
}

size_t countTasks() {
  size_t Count = 0;
  for (const std::string &Name : listFolder("/proc"))
    if (llvm::isDigit(Name.front()))
      Count += listFolder("/proc/" + Name + "/task").size();
  return Count;
}

static off_t sizeOf(const Descriptor &File) {
  struct stat Status = {};
  fstat(*File, &Status);
  return Status.st_size;
}

void IpcNamespace::watchQueues() {
  const Descriptor Kind(fsopen("mqueue", FSOPEN_CLOEXEC));
  fsconfig(*Kind, FSCONFIG_CMD_CREATE, nullptr, nullptr, 0);
  Queues = Descriptor(fsmount(*Kind, FSMOUNT_CLOEXEC, 0));
  EmptySize = sizeOf(Queues);
}

llvm::Error IpcNamespace::clear() {
  shm_info Segments = {};
  msginfo Messages = {};
  seminfo Semaphores = {};
  const int Last = shmctl(0, SHM_INFO, reinterpret_cast<shmid_ds *>(&Segments));
  // With no process of the run left, one that is in use is the worker's beacon.
  if (shmid_ds Status = {};
      shmctl(Last, SHM_STAT, &Status) >= 0 && Status.shm_nattch)
    --Segments.used_ids;
  msgctl(0, MSG_INFO, reinterpret_cast<msqid_ds *>(&Messages));
  semctl(0, 0, SEM_INFO, &Semaphores);
  // With these commands, the fields count the objects that exist.
  if (!Segments.used_ids && !Messages.msgpool && !Semaphores.semusz &&
      sizeOf(Queues) == EmptySize)
    return llvm::Error::success();
  if (unshare(CLONE_NEWIPC) != 0)
    return systemError("create a namespace for IPC");
  watchQueues();
  return llvm::Error::success();
}

} // namespace fep
