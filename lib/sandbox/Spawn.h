// Starts and ends the processes of a run.

#ifndef FEP_SANDBOX_SPAWN_H
#define FEP_SANDBOX_SPAWN_H

#include "sandbox/CallTrap.h"
#include "sandbox/Sandbox.h"
#include "support/Descriptor.h"
#include <array>
#include <sys/types.h>

namespace fep {

/// The leader of a new process group.
struct Process {
  pid_t Id = 0;
  /// Readable once the process has ended.
  Descriptor Ended;
  /// Readable while a call of the run is held. See `trapCalls`.
  Descriptor Trap;
};

struct Restraints {
  /// The descriptor of Landlock's rules, or -1.
  int Ruleset = -1;
  TrappedCalls Calls = {};
};

/// Sets up the state that the caller's children inherit: default signal
/// actions, an empty signal mask, no address randomization, and no new
/// privileges.
void resetInheritedState();

/// The limit on a run's stack: fep's default, unless the user's limit is
/// higher.
uint64_t stackBytes();

/// Puts \p Group in the foreground, if standard input is the caller's terminal.
void giveTerminal(pid_t Group);

/// Starts a program in \p Directory, with \p Streams as its
/// descriptors 0 to 2. The caller must have no signal handler.
llvm::Expected<Process> spawn(const Launch &How,
                              llvm::ArrayRef<std::string> Arguments,
                              const std::string &Directory,
                              std::array<int, 3> Streams, Restraints Within);

/// The processes below \p Top, each after its parent.
std::vector<pid_t> descendantsOf(pid_t Top);

/// The entries in /proc of the descriptors that the caller's descendants hold.
std::vector<std::string> descriptorsOfDescendants();

/// Kills and reaps every descendant of the caller. The caller must be a
/// subreaper, or the first process of a PID namespace that fep made.
void endDescendants();

} // namespace fep

#endif
