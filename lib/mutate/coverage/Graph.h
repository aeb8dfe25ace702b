// A function's control flow graph at the finest grain, with a vertex for each
// thing that the function does. The algorithms here and in Pairs.h know nothing
// of C.

#ifndef FEP_MUTATE_COVERAGE_GRAPH_H
#define FEP_MUTATE_COVERAGE_GRAPH_H

#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace fep::flow {

using Vertex = unsigned;

/// What a vertex does to its variables.
enum class Access : uint8_t { Use, Define };

struct Graph {
  static constexpr Vertex Entry = 0, Exit = 1;

  struct Facts {
    llvm::SmallVector<Vertex, 2> Successors;
    Access Does = Access::Use;
    llvm::SmallVector<unsigned, 1> Variables;
    /// A path is recorded as the list of the *branch* vertices that it passes.
    /// These are the outcomes of decisions, the labels, and the returns of
    /// `setjmp`.
    bool IsBranch = false;
  };
  std::vector<Facts> Vertices = std::vector<Facts>(2);

  size_t size() const { return Vertices.size(); }
  Facts &operator[](Vertex V) { return Vertices[V]; }
  const Facts &operator[](Vertex V) const { return Vertices[V]; }
};

struct Dominance {
  /// The vertices that the entry leads to, each after its dominators.
  std::vector<Vertex> Reachable;
  /// Each vertex's immediate dominator: the last vertex that all paths from the
  /// entry to it pass.
  std::vector<std::optional<Vertex>> Before;
  /// Each vertex's immediate post-dominator: the first vertex that all paths
  /// from it to the exit pass.
  std::vector<std::optional<Vertex>> After;
  /// Each vertex's reachable predecessors.
  std::vector<llvm::SmallVector<Vertex, 2>> Predecessors;

  bool isReachable(Vertex V) const { return V == Graph::Entry || Before[V]; }
};

/// Finds dominators and post-dominators exactly, by Lengauer and Tarjan's
/// algorithm.
Dominance findDominance(const Graph &G);

} // namespace fep::flow

#endif
