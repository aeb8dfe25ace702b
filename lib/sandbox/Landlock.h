// The kernel's Landlock, with which a process gives up writing most files,
// signalling other processes and connecting to their Unix sockets.
//
// A worker builds the rules, and each run takes them on for itself. The worker
// stays free to mount, and each run is a domain that no signal leaves.

#ifndef FEP_SANDBOX_LANDLOCK_H
#define FEP_SANDBOX_LANDLOCK_H

#include "sandbox/Protections.h"
#include "support/Descriptor.h"
#include "llvm/Support/Error.h"
#include <set>

namespace fep {

/// The first version that can keep signals in, of Linux 6.12.
inline constexpr int LandlockWithSignals = 6;
/// The first that can close Unix sockets by their paths.
inline constexpr int LandlockWithSockets = 9;

inline constexpr const char *HarmlessDevices[] = {
    "/dev/full",   "/dev/null", "/dev/ptmx",    "/dev/pts",
    "/dev/random", "/dev/tty",  "/dev/urandom", "/dev/zero"};

/// The kernel's version of Landlock, or 0 if it has none that we can use.
int landlockVersion();

/// Rules that allow writes to harmless devices and below \p Writable. They hold
/// to the files, not to their names. None if there is no Landlock.
llvm::Expected<Descriptor> makeRuleset(const Protections &With,
                                       const std::set<std::string> &Writable);

/// Binds the caller and all that it starts. It allocates nothing.
bool enforceRuleset(int Ruleset);

} // namespace fep

#endif
