// What a run keeps of root's privileges.

#ifndef FEP_SANDBOX_PRIVILEGES_H
#define FEP_SANDBOX_PRIVILEGES_H

#include "sandbox/FakedCalls.h"
#include "sandbox/PathCalls.h"
#include "sandbox/Protections.h"
#include <linux/capability.h>
#include <sys/syscall.h>

namespace fep {

/// Limits the programs that the caller starts to those capabilities whose
/// effects stay in the sandbox. With namespaces the caller keeps its own
/// capabilities, since it has to mount.
llvm::Error withholdPrivileges(const Protections &With);

struct PrivilegedCall {
  uint32_t Number;
  int Capability;
  const char *Action;
};

/// The calls that a test could make as root outside the sandbox, but that no
/// run can make.
inline constexpr PrivilegedCall PrivilegedCalls[] = {
    {SYS_mount, CAP_SYS_ADMIN, "mounting"},
    {SYS_umount2, CAP_SYS_ADMIN, "unmounting"},
    {SYS_unshare, CAP_SYS_ADMIN, "making a namespace"},
    {SYS_setns, CAP_SYS_ADMIN, "entering a namespace"},
    {SYS_sethostname, CAP_SYS_ADMIN, "naming the machine"},
    {SYS_chroot, CAP_SYS_CHROOT, "changing its root folder"},
    {SYS_settimeofday, CAP_SYS_TIME, "setting the clock"},
    {SYS_clock_settime, CAP_SYS_TIME, "setting the clock"},
    {SYS_setpriority, CAP_SYS_NICE, pretended::Priority},
    {SYS_sched_setscheduler, CAP_SYS_NICE, pretended::RealTime},
    {SYS_socket, CAP_NET_RAW, "opening a raw socket"},
    {SYS_mknodat, CAP_MKNOD, "making a device"}};

/// The hindrance, if \p Call needs a privilege that the user has and that runs
/// lack.
std::optional<Hindrance> lackOfPrivilege(const HeldCall &Call);

/// The hindrance, if the caller has given up being root and so cannot open a
/// file that measured code needs. Those files are the runtime, and the session
/// in \p ExchangeFolder.
std::optional<Hindrance> lackOfAccess(const HeldCall &Call,
                                      llvm::ArrayRef<Access> Wanted,
                                      const std::string &ExchangeFolder);

} // namespace fep

#endif
