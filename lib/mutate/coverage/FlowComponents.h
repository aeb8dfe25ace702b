// A function's branches, definitions, pairs and paths, and where in its Flow
// each is covered.

#ifndef FEP_MUTATE_COVERAGE_FLOWCOMPONENTS_H
#define FEP_MUTATE_COVERAGE_FLOWCOMPONENTS_H

#include "mutate/coverage/Flow.h"

namespace fep {

struct FlowComponents {
  /// One for a c-use; one for each outcome of a p-use.
  using Ends = llvm::SmallVector<ComponentRef, 2>;

  struct Way {
    /// Its definition's seed, plus the weight of each turn that it takes.
    uint64_t Sum;
    Ends Paths;
  };
  struct Reach {
    flow::Vertex Definition;
    uint64_t Seed = 0;
    /// Empty if the variable is left with no value.
    Ends Pairs = {};
    std::vector<Way> Ways = {};
    /// Control may also come by a way that is no du-path.
    bool MayCircle = false;
  };
  /// By a use's vertex and variable. Each has at least one pair.
  std::map<std::pair<flow::Vertex, unsigned>, std::vector<Reach>> Uses;

  /// For each vertex, its branch if it has one, and then all else that is
  /// covered whenever that is.
  std::vector<llvm::SmallVector<ComponentRef, 1>> Outcomes;
  flow::Dominance Order;
  Depth Measured = Depth::Branches;
};

/// Adds to \p Out, as deep as it records. Drops the uses in \p Code that only
/// repeat another.
FlowComponents findFlowComponents(Flow &Code, const Components &Named,
                                  const Tokens &Stream, Unit &Out);

/// A number that looks random, so that no two sets of turns have one sum.
uint64_t weightOf(const Flow::Step &Turn);

} // namespace fep

#endif
