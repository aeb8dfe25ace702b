// The namespaces of a worker: its own mounts, processes, IPC and network.

#ifndef FEP_SANDBOX_NAMESPACES_H
#define FEP_SANDBOX_NAMESPACES_H

#include "sandbox/Protections.h"
#include "support/Descriptor.h"

namespace fep {

/// How many processes and threads a worker's runs may have at once, where the
/// kernel can cap them.
inline constexpr unsigned MostTasks = 4096;

/// Moves the caller into new namespaces. Its next child is the first process of
/// the new PID namespace.
llvm::Error enterNamespaces(const Protections &With);

/// To be called by the first process of the new PID namespace. Mounts its
/// /proc, and brings its loopback interface up.
llvm::Error furnishNamespaces(const Protections &With, bool CapsTasks);

/// Whether the runs have so many processes and threads that the cap is near.
bool isNearTaskCap();

/// A descriptor for the folder of the worker's POSIX message queues. That
/// folder is mounted nowhere, so it has no path.
const Descriptor &messageQueues();

/// Removes every IPC object of the worker's namespace, so that no run finds
/// what an earlier one has left.
void removeIpcObjects();

} // namespace fep

#endif
