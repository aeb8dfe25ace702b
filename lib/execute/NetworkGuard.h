// Decides whether a held call would reach a socket outside its run.
//
// In a private network the kernel refuses such a call, and this only notes the
// hindrance. Without one, a run shares the machine's loopback, where it may
// reach just the sockets that its own processes hold.

#ifndef FEP_EXECUTE_NETWORKGUARD_H
#define FEP_EXECUTE_NETWORKGUARD_H

#include "execute/FileWatch.h"
#include "execute/KernelTables.h"
#include "execute/WriteGuard.h"

namespace fep {

/// For one run.
class NetworkGuard {
public:
  /// \p Writes is null where there are namespaces.
  NetworkGuard(const ViewSetup &Setup, const KernelTables &Outside,
               const FileWatch &Files, WriteGuard *Writes)
      : Setup(Setup), Outside(Outside), Files(Files), Writes(Writes) {}

  /// Any call that is not of the network may go on.
  Answer check(const HeldCall &Call);

private:
  using Lookup =
      llvm::function_ref<std::set<std::string>(const KernelTables &)>;

  Answer reach(const HeldCall &Call, uint64_t Address, size_t Size);
  Answer reachPort(const HeldCall &Call, const std::string &Address);
  Answer reachUnixSocket(const HeldCall &Call, llvm::StringRef Name);
  void prepareToBind(const HeldCall &Call);
  /// Whether \p Find gives a socket outside, and none of the run's own.
  bool isForeign(const std::string &Name, Lookup Find);

  const ViewSetup &Setup;
  const KernelTables &Outside;
  const FileWatch &Files;
  WriteGuard *Writes;
  /// The addresses at which the run has had a socket.
  std::set<std::string> Own;
};

} // namespace fep

#endif
