// The kernel's Landlock, with which a process gives up writing most files,
// signalling other processes and connecting to their Unix sockets.
//
// A worker builds the rules, and each run applies them to itself. So the worker
// stays free to mount, and each run is a Landlock domain of its own, which no
// signal can leave.

#ifndef FEP_SANDBOX_LANDLOCK_H
#define FEP_SANDBOX_LANDLOCK_H

#include "sandbox/Protections.h"
#include "support/Descriptor.h"
#include "llvm/Support/Error.h"
#include <set>

namespace fep {

/// The first version of Landlock that can confine signals. Linux 6.12 has it.
inline constexpr int LandlockWithSignals = 6;
/// The first version that can refuse connections to Unix sockets by their
/// paths.
inline constexpr int LandlockWithSockets = 9;

inline constexpr const char *HarmlessDevices[] = {
    "/dev/full",   "/dev/null", "/dev/ptmx",    "/dev/pts",
    "/dev/random", "/dev/tty",  "/dev/urandom", "/dev/zero"};

/// The kernel's version of Landlock, or 0 if it has none that we can use.
int landlockVersion();

/// Makes rules that allow writes to harmless devices and below \p Writable. A
/// rule applies to the file itself, and not to its name. The descriptor is
/// empty if there is no Landlock.
llvm::Expected<Descriptor> makeRuleset(const Protections &With,
                                       const std::set<std::string> &Writable);

/// Applies the rules to the caller and to every process that it starts. This
/// function allocates nothing.
bool enforceRuleset(int Ruleset);

} // namespace fep

#endif
