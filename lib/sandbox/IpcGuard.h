// Keeps a run to the System V objects and POSIX message queues that it has made
// itself.
//
// With a namespace the kernel does so, and this only notes the hindrance.
// Without one, the worker makes each object for the run, and so knows it and
// can remove it.

#ifndef FEP_SANDBOX_IPCGUARD_H
#define FEP_SANDBOX_IPCGUARD_H

#include "sandbox/KernelTables.h"
#include "sandbox/WriteGuard.h"

namespace fep {

inline constexpr uint32_t IpcCalls[] = {
    SYS_shmget,  SYS_shmat,     SYS_shmctl,    SYS_msgget, SYS_msgsnd,
    SYS_msgrcv,  SYS_msgctl,    SYS_semget,    SYS_semop,  SYS_semctl,
    SYS_mq_open, SYS_mq_unlink, SYS_semtimedop};

/// For one run.
class IpcGuard {
public:
  /// \p Writes is null where there are namespaces.
  IpcGuard(const KernelTables &Outside, WriteGuard *Writes)
      : Outside(Outside), Writes(Writes) {}
  IpcGuard(const IpcGuard &) = delete;
  IpcGuard &operator=(const IpcGuard &) = delete;
  /// Removes the run's objects.
  ~IpcGuard();

  /// Any call that is not of IPC may go on.
  CallAnswer check(const HeldCall &Call);

private:
  /// \p Flags is the position of that argument.
  CallAnswer get(const HeldCall &Call, llvm::StringRef Kind, size_t Flags);
  CallAnswer use(const HeldCall &Call, llvm::StringRef Kind) const;
  CallAnswer useQueue(const HeldCall &Call);

  const KernelTables &Outside;
  WriteGuard *Writes;
  /// The ids of each kind: `shm`, `msg` and `sem`.
  llvm::StringMap<std::set<int>> Made;
  std::set<std::string> Queues;
  Descriptor LastOpened;
};

} // namespace fep

#endif
