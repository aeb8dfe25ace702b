// The namespaces of a worker: its own mounts, processes, IPC and network.

#ifndef FEP_EXECUTE_NAMESPACES_H
#define FEP_EXECUTE_NAMESPACES_H

#include "execute/Protections.h"
#include "support/Descriptor.h"

namespace fep {

/// How many processes and threads a worker's runs may have at once, where the
/// kernel can cap them.
inline constexpr unsigned MostTasks = 4096;

/// The caller's next child is the first process of the new PID namespace.
llvm::Error enterNamespaces(const Protections &With);

/// For that child: mounts its /proc, and brings its loopback up.
llvm::Error furnishNamespaces(const Protections &With, bool CapsTasks);

/// The processes and threads that /proc shows.
size_t countTasks();

/// Keeps a run from finding the IPC objects that an earlier one has left.
class IpcNamespace {
public:
  IpcNamespace() { watchQueues(); }

  /// Enters a new namespace, unless the present one is empty.
  llvm::Error clear();

private:
  void watchQueues();

  /// The folder of POSIX message queues, and its size when it is empty.
  Descriptor Queues;
  off_t EmptySize = 0;
};

} // namespace fep

#endif
