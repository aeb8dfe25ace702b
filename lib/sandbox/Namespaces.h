// The namespaces of a worker: its own mounts, processes, IPC and network.

#ifndef FEP_SANDBOX_NAMESPACES_H
#define FEP_SANDBOX_NAMESPACES_H

#include "sandbox/Protections.h"
#include "support/Descriptor.h"

namespace fep {

/// How many processes and threads a worker's runs may have at once, where the
/// kernel can cap them.
inline constexpr unsigned MostTasks = 4096;

/// The caller's next child is the first process of the new PID namespace.
llvm::Error enterNamespaces(const Protections &With);

/// For that child: mounts its /proc, and brings its loopback up.
llvm::Error furnishNamespaces(const Protections &With, bool CapsTasks);

/// Whether the runs have so many processes and threads that the cap is near.
bool isNearTaskCap();

/// The folder of the worker's POSIX message queues, which is mounted nowhere.
const Descriptor &messageQueues();

/// Removes every IPC object of the worker's namespace, so that no run finds
/// what an earlier one has left.
void removeIpcObjects();

} // namespace fep

#endif
