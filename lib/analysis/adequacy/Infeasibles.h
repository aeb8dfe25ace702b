// Which components no test could cover: what constant conditions make
// unreachable, what a person has marked, and all that needs one of those. A
// test that covers one overrules all three.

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
  /// The mark on it, or on something that it needs, or null.
  const Mark *markOn(ComponentRef Which) const;
  /// Some test of the run covers it, in the suite or not.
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
  /// The index of a mark, or nothing where it is unreachable.
  std::map<ComponentRef, std::optional<size_t>> Grounds;
};

} // namespace fep

#endif
