// The kernel's lists of sockets, of routes and of System V objects.

#ifndef FEP_SANDBOX_KERNELTABLES_H
#define FEP_SANDBOX_KERNELTABLES_H

#include "support/Descriptor.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>
#include <vector>

namespace fep {

/// Reads the tables of the namespaces in which this object was made, even after
/// its process has entered other namespaces.
class KernelTables {
public:
  KernelTables();

  /// The inodes of the sockets that take connections or datagrams at \p Port.
  std::set<std::string> socketsAt(uint16_t Port, bool IsTcp) const;
  /// The inodes of the abstract Unix sockets that have this \p Name.
  std::set<std::string> socketsNamed(llvm::StringRef Name) const;
  /// Whether a System V object has this \p Key. \p Kind is `shm`, `msg` or
  /// `sem`.
  bool hasObject(llvm::StringRef Kind, int Key) const;
  /// \p Address holds the bytes of a socket address of IPv4 or IPv6. Nothing is
  /// sent to it.
  bool hasRouteTo(const std::string &Address) const;

private:
  /// The words of each line of \p Table, without its heading.
  std::vector<std::vector<std::string>> rowsOf(llvm::StringRef Table) const;

  llvm::StringMap<Descriptor> Files;
  Descriptor OfIpv4, OfIpv6;
};

} // namespace fep

#endif
