// Reaching definitions, def-use pairs and du-paths. All are exact for the
// graph.
//
// Pairs can be as many as the square of a function's size, and paths
// exponentially many, so each search stops at a limit. Up to there, a variable
// costs the size of its live range, and so at most does each thing found.

#ifndef FEP_MUTATE_COVERAGE_PAIRS_H
#define FEP_MUTATE_COVERAGE_PAIRS_H

#include "mutate/coverage/Graph.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep::flow {

/// Some way leads from the definition to the use with no other definition of
/// the variable.
struct Pair {
  unsigned Variable;
  Vertex Definition;
  Vertex Use;

  auto operator<=>(const Pair &) const = default;
};

/// Such a way on which no vertex comes twice.
struct Path {
  Pair Of;
  std::vector<Vertex> Turns;
  /// From its definition, a way that can still reach a use may go in a circle.
  bool MayCircle = false;
};

/// Sorted; or nothing, if there are more than \p Most.
std::optional<std::vector<Pair>> findPairs(const Graph &G, const Dominance &D,
                                           size_t Most);

/// The paths of the pairs \p Wanted, which are sorted and hold all of a
/// definition's or none; or nothing, if there are more than \p Most.
std::optional<std::vector<Path>> findPaths(const Graph &G, const Dominance &D,
                                           llvm::ArrayRef<Pair> Wanted,
                                           size_t Most);

} // namespace fep::flow

#endif
