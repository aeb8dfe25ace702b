#include "sandbox/IpcGuard.h"

#include "support/Beacon.h"
#include <fcntl.h>
#include <mqueue.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

namespace fep {

static Hindrance foreignObject() {
  return {"using an IPC object that was there before it",
          "have the test make the object, and remove the old one with ipcrm"};
}

IpcGuard::~IpcGuard() {
  for (const int Id : Made.lookup("shm"))
    shmctl(Id, IPC_RMID, nullptr);
  for (const int Id : Made.lookup("msg"))
    msgctl(Id, IPC_RMID, nullptr);
  for (const int Id : Made.lookup("sem"))
    semctl(Id, 0, IPC_RMID);
  for (const std::string &Name : Queues)
    syscall(SYS_mq_unlink, Name.c_str());
}

CallAnswer IpcGuard::check(const HeldCall &Call) {
  switch (Call.Number) {
  case SYS_shmget:
    return get(Call, "shm", 2);
  case SYS_msgget:
    return get(Call, "msg", 1);
  case SYS_semget:
    return get(Call, "sem", 2);
  case SYS_shmat:
    // That is the runtime, which looks for its session.
    if (Call.integer(0) == Beacon::segment() && Call.integer(2) == SHM_RDONLY)
      return {};
    [[fallthrough]];
  case SYS_shmctl:
    return use(Call, "shm");
  case SYS_msgsnd:
  case SYS_msgrcv:
  case SYS_msgctl:
    return use(Call, "msg");
  case SYS_semop:
  case SYS_semtimedop:
  case SYS_semctl:
    return use(Call, "sem");
  case SYS_mq_open:
  case SYS_mq_unlink:
    return useQueue(Call);
  default:
    return {};
  }
}

CallAnswer IpcGuard::get(const HeldCall &Call, llvm::StringRef Kind,
                         size_t Flags) {
  const key_t Key = Call.integer(0);
  if (!Writes) {
    const bool IsMissed =
        Key != IPC_PRIVATE && !(Call.integer(Flags) & IPC_CREAT) &&
        Outside.hasObject(Kind, Key) && !KernelTables().hasObject(Kind, Key);
    return IsMissed ? CallAnswer{{}, foreignObject()} : CallAnswer();
  }
  if (Key != IPC_PRIVATE) {
    Writes->takeExclusiveLock();
    if (const long Old = syscall(Call.Number, Key, 0, 0);
        Old >= 0 && !Made[Kind].contains(static_cast<int>(Old)))
      return {-EACCES, foreignObject()};
  }
  const long Id =
      syscall(Call.Number, Key, Call.Arguments[1], Call.Arguments[2]);
  if (Id < 0)
    return {-errno};
  Made[Kind].insert(static_cast<int>(Id));
  return {Id};
}

CallAnswer IpcGuard::use(const HeldCall &Call, llvm::StringRef Kind) const {
  return !Writes || Made.lookup(Kind).contains(Call.integer(0))
             ? CallAnswer()
             : CallAnswer{-EINVAL};
}

CallAnswer IpcGuard::useQueue(const HeldCall &Call) {
  if (!Writes)
    return {};
  const std::string Name = Call.textAt(Call.Arguments[0]);
  const auto Open = [&](int Flags, const mq_attr *Sizes) {
    LastOpened = Descriptor(static_cast<int>(
        syscall(SYS_mq_open, Name.c_str(), Flags, Call.integer(2), Sizes)));
    return static_cast<bool>(LastOpened);
  };
  if (!Queues.contains(Name)) {
    Writes->takeExclusiveLock();
    if (Open(O_RDONLY, nullptr) || errno == EACCES)
      return {-EACCES, foreignObject()};
    Queues.insert(Name);
  }
  if (Call.Number == SYS_mq_unlink)
    return {};
  // Landlock would not let the run itself open a queue for writing.
  const auto Sizes = Call.valueAt<mq_attr>(Call.Arguments[3]);
  return Open(Call.integer(1), Call.Arguments[3] ? &Sizes : nullptr)
             ? CallAnswer{{}, {}, *LastOpened, /*ClosesOnExec=*/true}
             : CallAnswer{-errno};
}

} // namespace fep
