// Lets a run use only the System V objects and POSIX message queues that it has
// made itself.
//
// With an IPC namespace the kernel ensures that, and this guard only notes the
// hindrance. Without a namespace, the worker makes each object on the run's
// behalf. So the worker knows every object, and can remove it.

#ifndef FEP_SANDBOX_IPCGUARD_H
#define FEP_SANDBOX_IPCGUARD_H

#include "sandbox/KernelTables.h"
#include "sandbox/WriteGuard.h"

namespace fep {

inline constexpr uint32_t IpcCalls[] = {
    SYS_shmget,  SYS_shmat,     SYS_shmctl,    SYS_msgget, SYS_msgsnd,
    SYS_msgrcv,  SYS_msgctl,    SYS_semget,    SYS_semop,  SYS_semctl,
    SYS_mq_open, SYS_mq_unlink, SYS_semtimedop};

/// Guards one run.
class IpcGuard {
public:
  /// \p Writes is null where there are namespaces.
  IpcGuard(const KernelTables &Outside, WriteGuard *Writes)
      : Outside(Outside), Writes(Writes) {}
  IpcGuard(const IpcGuard &) = delete;
  IpcGuard &operator=(const IpcGuard &) = delete;
  /// Removes the run's objects.
  ~IpcGuard();

  /// Decides on \p Call. A call that has nothing to do with IPC may go on.
  CallAnswer check(const HeldCall &Call);

private:
  /// Answers `shmget`, `msgget` or `semget`. \p Flags is the index of the
  /// argument that holds the call's flags.
  CallAnswer get(const HeldCall &Call, llvm::StringRef Kind, size_t Flags);
  CallAnswer use(const HeldCall &Call, llvm::StringRef Kind) const;
  CallAnswer useQueue(const HeldCall &Call);

  const KernelTables &Outside;
  WriteGuard *Writes;
  /// The ids of the objects that the run has made, by kind: `shm`, `msg` or
  /// `sem`.
  llvm::StringMap<std::set<int>> Made;
  std::set<std::string> Queues;
  Descriptor LastOpened;
};

} // namespace fep

#endif
