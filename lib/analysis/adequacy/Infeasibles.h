// Tells which components no test could cover: those that constant conditions
// make unreachable, those that a person has marked, and all that need one of
// those. A test that covers a component overrules all three reasons.

#ifndef FEP_ANALYSIS_ADEQUACY_INFEASIBLES_H
#define FEP_ANALYSIS_ADEQUACY_INFEASIBLES_H

#include "model/Mark.h"
#include "model/Results.h"
#include <map>

namespace fep {

class Infeasibles {
public:
  Infeasibles() = default;
  Infeasibles(const Results &Run, std::vector<Mark> Marks);

  bool contains(ComponentRef Which) const { return Grounds.contains(Which); }
  /// The mark on the component, or on one that it needs, or null.
  const Mark *markOn(ComponentRef Which) const;
  /// Whether some test of the run covers the component, even a test outside the
  /// suite.
  bool isEverCovered(ComponentRef Which) const {
    return Covered[Which.Kind][Which.Index];
  }

  llvm::ArrayRef<Mark> marks() const { return Marks; }
  /// The component that `marks()[Index]` names, if the run has it.
  std::optional<ComponentRef> marked(size_t Index) const {
    return Marked[Index];
  }
  /// The marked components that a test covers.
  std::vector<ComponentRef> refuted() const;

private:
  void spread(const Program &Subject);

  std::vector<Mark> Marks;
  std::vector<std::optional<ComponentRef>> Marked;
  PerKind<llvm::BitVector> Covered;
  /// For each infeasible component, the index of the mark that makes it so, or
  /// nothing if it is unreachable.
  std::map<ComponentRef, std::optional<size_t>> Grounds;
};

} // namespace fep

#endif
