#include "sandbox/Namespaces.h"

#include "sandbox/View.h"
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

bool isNearTaskCap() {
  size_t Count = 0;
  for (const std::string &Name : listFolder("/proc"))
    // That folder has a link from each thread, and two more.
    if (struct stat Threads = {};
        llvm::isDigit(Name.front()) &&
        stat(("/proc/" + Name + "/task").c_str(), &Threads) == 0)
      Count += Threads.st_nlink - 2;
  return Count > MostTasks * 3 / 4 && isPidMaxPerNamespace();
}

const Descriptor &messageQueues() {
  static const Descriptor Folder = [] {
    const Descriptor Kind(fsopen("mqueue", FSOPEN_CLOEXEC));
    fsconfig(*Kind, FSCONFIG_CMD_CREATE, nullptr, nullptr, 0);
    return Descriptor(fsmount(*Kind, FSMOUNT_CLOEXEC, 0));
  }();
  return Folder;
}

static off_t sizeOf(const Descriptor &File) {
  struct stat Status = {};
  fstat(*File, &Status);
  return Status.st_size;
}

void removeIpcObjects() {
  // An `INFO` command returns the last slot in use, and `STAT` a slot's id. An
  // empty slot has the id -1, which names nothing.
  shmid_ds Segment = {};
  msqid_ds Queue = {};
  semid_ds Set = {};
  for (int Slot = shmctl(0, SHM_INFO, &Segment); Slot >= 0; --Slot)
    shmctl(shmctl(Slot, SHM_STAT_ANY, &Segment), IPC_RMID, nullptr);
  for (int Slot = msgctl(0, MSG_INFO, &Queue); Slot >= 0; --Slot)
    msgctl(msgctl(Slot, MSG_STAT_ANY, &Queue), IPC_RMID, nullptr);
  for (int Slot = semctl(0, 0, SEM_INFO, &Set); Slot >= 0; --Slot)
    semctl(semctl(Slot, 0, SEM_STAT_ANY, &Set), 0, IPC_RMID);

  // The folder grows with each queue, and its size is quicker to ask for.
  static const off_t EmptySize = sizeOf(messageQueues());
  if (sizeOf(messageQueues()) != EmptySize)
    for (const std::string &Name : listFolder(pathOf(messageQueues())))
      unlinkat(*messageQueues(), Name.c_str(), 0);
}

} // namespace fep
