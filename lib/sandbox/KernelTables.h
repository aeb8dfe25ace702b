// The kernel's lists of sockets, of routes and of System V objects.

#ifndef FEP_SANDBOX_KERNELTABLES_H
#define FEP_SANDBOX_KERNELTABLES_H

#include "support/Descriptor.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>
#include <vector>

namespace fep {

/// Those of the namespaces that it was made in, wherever its owner goes next.
class KernelTables {
public:
  KernelTables();

  /// The inodes of the sockets that take connections or datagrams at \p Port.
  std::set<std::string> socketsAt(uint16_t Port, bool IsTcp) const;
  /// The same for the abstract Unix socket \p Name.
  std::set<std::string> socketsNamed(llvm::StringRef Name) const;
  /// \p Kind is `shm`, `msg` or `sem`.
  bool hasObject(llvm::StringRef Kind, int Key) const;
  /// \p Address is of IPv4 or IPv6. Nothing is sent to it.
  bool hasRouteTo(const std::string &Address) const;

private:
  /// Each line but the heading, as its words.
  std::vector<std::vector<std::string>> rowsOf(llvm::StringRef Table) const;

  llvm::StringMap<Descriptor> Files;
  Descriptor OfIpv4, OfIpv6;
};

} // namespace fep

#endif
