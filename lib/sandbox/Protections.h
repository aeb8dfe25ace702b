// Which of the kernel's protections the sandbox uses on this machine, and what
// it cannot guarantee without the others.

#ifndef FEP_SANDBOX_PROTECTIONS_H
#define FEP_SANDBOX_PROTECTIONS_H

#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace fep {

struct Protections {
  /// Workers have namespaces and overlays. Without them, each worker copies the
  /// work folder.
  bool Namespaces = true;
  /// The version of Landlock, or 0.
  int Landlock = 0;
  /// System calls can be held; see CallTrap.h. Without namespaces, that is how
  /// writes are guarded.
  bool CanTrap = false;
  /// The folders, devices and sockets of `FEP_WRITABLE`, free of symbolic
  /// links.
  std::set<std::string> Granted = {};
  /// The user chose the mode with `FEP_SANDBOX`, and so accepts its gaps
  /// without a warning.
  bool IsChosen = false;
  /// Runs share the machine's network and its Unix sockets.
  bool OpensNetwork = false;

  void doWithoutNamespaces() { Namespaces = false; }
  bool trapsWrites() const { return CanTrap && !Namespaces; }
};

/// What the environment asks for. Only a worker can tell if namespaces work.
llvm::Expected<Protections> requestedProtections();

/// A sentence for each protection that is off.
std::vector<std::string> gapsOf(const Protections &With);

/// Warns of the gaps, once. \p Refusal says why there are no namespaces.
void warnOfGaps(const Protections &With, const std::string &Refusal);

/// The temporary folders that programs use whatever TMPDIR says.
std::set<std::string> temporaryFolders();

} // namespace fep

#endif
