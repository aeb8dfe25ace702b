// A function's control flow at its finest: a vertex for each thing that it
// does. The algorithms here and in Pairs.h know nothing of C.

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
    /// A path lists the turns that it takes, and nothing else.
    bool IsTurn = false;
  };
  std::vector<Facts> Vertices = std::vector<Facts>(2);

  size_t size() const { return Vertices.size(); }
  Facts &operator[](Vertex V) { return Vertices[V]; }
  const Facts &operator[](Vertex V) const { return Vertices[V]; }
};

struct Dominance {
  /// The vertices that the entry leads to, each after its dominators.
  std::vector<Vertex> Reachable;
  /// For each vertex, the last that all ways from the entry to it pass.
  std::vector<std::optional<Vertex>> Before;
  /// And the first that all ways from it to the exit pass.
  std::vector<std::optional<Vertex>> After;
  /// Among the reachable.
  std::vector<llvm::SmallVector<Vertex, 2>> Predecessors;

  bool isReachable(Vertex V) const { return V == Graph::Entry || Before[V]; }
};

/// Exact, by Lengauer and Tarjan's algorithm.
Dominance findDominance(const Graph &G);

} // namespace fep::flow

#endif
