// Finds a function's branches, definitions, pairs and paths, and the vertices
// of its Flow at which each is covered.

#ifndef FEP_MUTATE_COVERAGE_FLOWCOMPONENTS_H
#define FEP_MUTATE_COVERAGE_FLOWCOMPONENTS_H

#include "mutate/coverage/Flow.h"

namespace fep {

struct FlowComponents {
  /// The components of one pair or path: one for a c-use, and one for each
  /// outcome of a p-use.
  using Ends = llvm::SmallVector<ComponentRef, 2>;

  struct Way {
    /// Identifies the path: its definition's seed, plus the weight of each
    /// branch that it takes.
    uint64_t Sum;
    Ends Paths;
  };
  struct Reach {
    flow::Vertex Definition;
    uint64_t Seed = 0;
    /// Empty if the definition leaves the variable with no value.
    Ends Pairs = {};
    std::vector<Way> Ways = {};
    /// Control may also come from the definition by a path that repeats a
    /// vertex, and so is no du-path.
    bool MayCircle = false;
  };
  /// The definitions that reach each use, by the use's vertex and variable.
  /// Every use here has at least one pair.
  std::map<std::pair<flow::Vertex, unsigned>, std::vector<Reach>> Uses;

  /// For each vertex that is a decision's outcome: its branch, and then all
  /// other components that are covered whenever the branch is.
  std::vector<llvm::SmallVector<ComponentRef, 1>> Outcomes;
  flow::Dominance Order;
  Depth Measured = Depth::Branches;
};

/// Adds the components to \p Out, down to the depth `Out.Recorded`. Removes
/// from \p Code the uses that only repeat another use.
FlowComponents findFlowComponents(Flow &Code, const Components &Named,
                                  const Tokens &Stream, Unit &Out);

/// The weight of a path's branch. It looks random, so that different sets of
/// branches have different sums.
uint64_t weightOf(const Flow::Step &Taken);

} // namespace fep

#endif
