// Reaching definitions, def-use pairs and du-paths. All are exact for the
// graph.
//
// The number of pairs can grow with the square of a function's size, and that
// of paths exponentially, so each search stops at a limit. Below the limit,
// each variable takes time in proportion to its live range. Each pair or path
// that is found takes at most that much again.

#ifndef FEP_MUTATE_COVERAGE_PAIRS_H
#define FEP_MUTATE_COVERAGE_PAIRS_H

#include "mutate/coverage/Graph.h"
#include "llvm/ADT/ArrayRef.h"

namespace fep::flow {

/// A definition and a use, such that some path leads from the one to the other
/// with no other definition of the variable.
struct Pair {
  unsigned Variable;
  Vertex Definition;
  Vertex Use;

  auto operator<=>(const Pair &) const = default;
};

/// A du-path: a path from a pair's definition to its use, with no other
/// definition of the variable, on which no vertex comes twice.
struct Path {
  Pair Of;
  std::vector<Vertex> Branches;
  /// Some path from this definition can go round a cycle and still reach a use.
  bool MayCircle = false;
};

/// Returns all pairs, sorted, or nothing if there are more than \p Most.
std::optional<std::vector<Pair>> findPairs(const Graph &G, const Dominance &D,
                                           size_t Most);

/// Returns the paths of the pairs \p Wanted, or nothing if there are more than
/// \p Most paths. \p Wanted must be sorted, and must hold either all or none of
/// each definition's pairs.
std::optional<std::vector<Path>> findPaths(const Graph &G, const Dominance &D,
                                           llvm::ArrayRef<Pair> Wanted,
                                           size_t Most);

} // namespace fep::flow

#endif
