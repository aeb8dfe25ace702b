// Turns the probes that a test set into the components that it covered.

#ifndef FEP_ENGINE_HISTORIAN_H
#define FEP_ENGINE_HISTORIAN_H

#include "engine/Survey.h"

namespace fep {

class Historian {
public:
  Historian(const Survey &Surveyed, const Assembly &Whole);

  History of(const ReferenceRun &Reference) const;

private:
  const Program &Subject;
  /// By a unit's key and then by probe, the components that the probe shows to
  /// be covered.
  std::map<uint64_t, std::vector<llvm::SmallVector<ComponentRef, 1>>> Meanings;
};

} // namespace fep

#endif
