// The markers that a function will run at each vertex of its flow.

#ifndef FEP_MUTATE_COVERAGE_PROBEPLAN_H
#define FEP_MUTATE_COVERAGE_PROBEPLAN_H

#include "contract/Markers.h"
#include "model/Component.h"
#include "mutate/coverage/Graph.h"
#include "llvm/ADT/SmallVector.h"
#include <fmt/core.h>
#include <utility>

namespace fep {

inline std::string addMarker(unsigned To, unsigned From, uint64_t Number) {
  return fmt::format("{}({},{},{}UL)", marker::Add.data(), To, From, Number);
}

inline std::string probeAtMarker(unsigned Register, unsigned First,
                                 unsigned Count) {
  return fmt::format("{}({},{},{})", marker::ProbeAt.data(), Register, First,
                     Count);
}

struct ProbePlan {
  /// For each vertex: its calls of markers, and the components that are covered
  /// whenever it is reached.
  std::vector<std::vector<std::string>> Calls;
  std::vector<llvm::SmallVector<ComponentRef, 1>> AlwaysCovered;
  unsigned &ProbeCount;
  /// The highest register that is taken.
  unsigned LastRegister = marker::Zero;

  /// Returns the first of \p Count new registers.
  unsigned takeRegisters(unsigned Count) {
    return std::exchange(LastRegister, LastRegister + Count) + 1;
  }
  /// Returns the first of \p Count new probes. `ProbeAt` needs a spare one
  /// after them.
  unsigned takeProbes(unsigned Count) {
    return std::exchange(ProbeCount, ProbeCount + Count + 1);
  }
};

} // namespace fep

#endif
