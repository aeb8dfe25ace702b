// Finds a run whose mapping of a file misses what the run wrote to that file.
//
// An overlay copies a file when it is first opened for writing. A descriptor
// from before then reads the copy, but maps the old file.

#ifndef FEP_SANDBOX_STALEMAPPINGS_H
#define FEP_SANDBOX_STALEMAPPINGS_H

#include "sandbox/CallTrap.h"
#include <map>
#include <set>

namespace fep {

/// Watches one run under overlays.
class StaleMappings {
public:
  /// Call this before the overlay copies \p Path.
  void noteFirstWrite(const std::string &Path);
  /// \p Call is an `mmap` of a file.
  std::optional<Hindrance> checkMapping(const HeldCall &Call);
  std::optional<Hindrance> checkAtEnd() const;

private:
  /// The processes that have mapped each file, though maybe no longer do.
  std::map<std::string, std::set<pid_t>> Mappers;
  std::set<std::string> Copied;
  /// For each copied file, a descriptor that maps what the run has mapped.
  std::map<std::string, Descriptor> Suspects;
};

} // namespace fep

#endif
