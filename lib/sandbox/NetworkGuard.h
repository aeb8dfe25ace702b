// Decides whether a held call would reach a socket outside its run.
//
// In a private network the kernel refuses such a call, and this guard only
// notes the hindrance. Without a private network, a run shares the machine's
// loopback interface. There it may reach only the sockets that its own
// processes hold.

#ifndef FEP_SANDBOX_NETWORKGUARD_H
#define FEP_SANDBOX_NETWORKGUARD_H

#include "sandbox/FileWatch.h"
#include "sandbox/KernelTables.h"
#include "sandbox/WriteGuard.h"

namespace fep {

/// Guards one run.
class NetworkGuard {
public:
  /// \p Writes is null where there are namespaces.
  NetworkGuard(const ViewSetup &Setup, const KernelTables &Outside,
               const FileWatch &Files, WriteGuard *Writes, bool IsSeeking)
      : Setup(Setup), Outside(Outside), Files(Files), Writes(Writes),
        IsSeeking(IsSeeking) {}

  /// Decides on \p Call. A call that has nothing to do with the network may go
  /// on.
  CallAnswer check(const HeldCall &Call);
  /// Set if the run has sent a datagram that was meant for the outside.
  std::optional<Hindrance> checkAtEnd() const;

private:
  using Lookup =
      llvm::function_ref<std::set<std::string>(const KernelTables &)>;

  CallAnswer reach(const HeldCall &Call, uint64_t Address, size_t Size);
  CallAnswer reachPort(const HeldCall &Call, const std::string &Address);
  /// Connects the caller's datagram socket to a sink: a socket of the worker's,
  /// which shows whether the caller sends anything. Returns false if that
  /// cannot be done.
  bool divert(const HeldCall &Call, int Family, const Hindrance &IfUsed);
  CallAnswer reachUnixSocket(const HeldCall &Call, llvm::StringRef Name);
  void prepareToBind(const HeldCall &Call);
  /// Whether \p Find finds a socket outside the run, and none of the run's own.
  bool isForeign(const std::string &Name, Lookup Find);

  const ViewSetup &Setup;
  const KernelTables &Outside;
  const FileWatch &Files;
  WriteGuard *Writes;
  const bool IsSeeking;
  std::vector<std::pair<Descriptor, Hindrance>> Sinks;
  /// The addresses at which the run has had a socket.
  std::set<std::string> Own;
};

} // namespace fep

#endif
