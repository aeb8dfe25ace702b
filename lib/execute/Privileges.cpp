#include "execute/Privileges.h"

#include "support/Error.h"
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace fep {

/// Root reads and writes by these; the view decides where.
constexpr uint32_t OverFiles =
    1 << CAP_CHOWN | 1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER | 1 << CAP_FSETID;
/// For a test that gives up being root, and then ends its children.
constexpr uint32_t OverOwnProcesses =
    1 << CAP_SETUID | 1 << CAP_SETGID | 1 << CAP_KILL;

llvm::Error withholdPrivileges(const Protections &With) {
  uint64_t Kept = OverFiles;
  if (With.Namespaces)
    Kept |= OverOwnProcesses;
  if (With.Namespaces || With.OpensNetwork)
    Kept |= 1 << CAP_NET_BIND_SERVICE;

  // A program that root starts gets the bounding set and the inheritable one.
  bool IsBounded = true;
  for (int Each = 0, Has; (Has = prctl(PR_CAPBSET_READ, Each)) >= 0; ++Each)
    if (Has && !(Kept >> Each & 1))
      IsBounded &= prctl(PR_CAPBSET_DROP, Each) == 0;

  __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct Sets[_LINUX_CAPABILITY_U32S_3] = {};
  if (syscall(SYS_capget, &Header, Sets) != 0)
    return systemError("read the capabilities");
  for (auto &Word : Sets) {
    Word.inheritable &= Kept;
    // With no new privileges, a program gets no more than its starter has.
    if (!IsBounded) {
      Word.permitted &= Kept;
      Word.effective &= Kept;
    }
    Kept >>= 32;
  }
  if (syscall(SYS_capset, &Header, Sets) != 0)
    return systemError("give up capabilities");
  return llvm::Error::success();
}

} // namespace fep
