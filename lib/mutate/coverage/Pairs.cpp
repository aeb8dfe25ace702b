#include "mutate/coverage/Pairs.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep::flow {
namespace {

/// Limits on a search's work: the vertices that it may visit, and the branches
/// that it may list, for each pair or path that it is allowed to find. Only a
/// function that is made to be hard comes near either limit.
constexpr size_t VisitsEach = 2000, BranchesEach = 50;

/// A set of vertices that is emptied in constant time.
class Marks {
public:
  explicit Marks(size_t Size) : Stamps(Size) {}

  void clear() { ++Now; }
  bool contains(Vertex V) const { return Stamps[V] == Now; }
  bool insert(Vertex V) { return std::exchange(Stamps[V], Now) != Now; }
  void erase(Vertex V) { Stamps[V] = 0; }

private:
  std::vector<unsigned> Stamps;
  unsigned Now = 1;
};

/// Where one variable is live: the vertices from which a use of it can be
/// reached before a definition.
class LiveRange {
public:
  LiveRange(const Graph &G, const Dominance &D, size_t Visits)
      : G(G), D(D), Uses(G.size()), Defines(G.size()), Live(G.size()),
        VisitsLeft(Visits) {
    for (const Vertex V : D.Reachable)
      for (const unsigned Variable : G[V].Variables)
        Accesses[Variable].push_back(V);
  }

  auto variables() const { return llvm::make_first_range(Accesses); }

  /// Computes the live range of \p Variable, and returns its definitions.
  std::vector<Vertex> choose(unsigned Variable) {
    Uses.clear();
    Defines.clear();
    Live.clear();
    std::vector<Vertex> Definitions, Waiting;
    for (const Vertex V : Accesses[Variable]) {
      const bool IsUse = G[V].Does == Access::Use;
      (IsUse ? Uses : Defines).insert(V);
      (IsUse ? Waiting : Definitions).push_back(V);
    }
    while (!Waiting.empty() && visit()) {
      const Vertex V = Waiting.back();
      Waiting.pop_back();
      if (!Defines.contains(V) && Live.insert(V))
        llvm::append_range(Waiting, D.Predecessors[V]);
    }
    return Definitions;
  }

  bool contains(Vertex V) const { return Live.contains(V); }
  bool isUse(Vertex V) const { return Uses.contains(V); }

  /// Counts a visit, and returns whether the search may go on.
  bool visit() { return VisitsLeft > 0 && --VisitsLeft > 0; }
  bool isSpent() const { return VisitsLeft == 0; }

private:
  const Graph &G;
  const Dominance &D;
  std::map<unsigned, std::vector<Vertex>> Accesses;
  Marks Uses, Defines, Live;
  size_t VisitsLeft;
};

/// A plain search tries every path through a loop's body before it learns that
/// all of them end at the loop's header, which it has already passed. So, as in
/// Johnson's algorithm for circuits, a vertex that led to no use stays blocked
/// until a vertex that stood in its way is free again.
class PathSearch {
public:
  PathSearch(const Graph &G, LiveRange &Range, size_t Most)
      : G(G), Range(Range), Blocked(G.size()), OnPath(G.size()),
        Waiters(G.size()), Most(Most), BranchesLeft(Most * BranchesEach) {}

  /// Returns false if the search passes one of its limits.
  bool searchFrom(unsigned Variable, Vertex Definition) {
    Blocked.clear();
    const size_t First = Found.size();
    bool MayCircle = false;
    Stack = {{Definition}};
    while (!Stack.empty()) {
      if (!Range.visit() || Found.size() > Most ||
          Branches.size() > BranchesLeft)
        return false;
      Frame &Top = Stack.back();
      if (Top.Tried == G[Top.At].Successors.size()) {
        retreat();
        continue;
      }
      const Vertex Next = G[Top.At].Successors[Top.Tried++];
      MayCircle |= OnPath.contains(Next);
      if (Range.contains(Next) && Blocked.insert(Next))
        advance({Variable, Definition, Next});
    }
    for (Path &Each : llvm::drop_begin(Found, First))
      Each.MayCircle = MayCircle;
    return true;
  }

  std::vector<Path> Found;

private:
  struct Frame {
    Vertex At;
    bool LedToUse = false;
    size_t Tried = 0;
  };

  void advance(Pair To) {
    OnPath.insert(To.Use);
    Waiters[To.Use].clear();
    if (G[To.Use].IsBranch)
      Branches.push_back(To.Use);
    Stack.push_back({To.Use, Range.isUse(To.Use)});
    if (Stack.back().LedToUse) {
      Found.push_back({To, Branches});
      BranchesLeft -= std::min(BranchesLeft, Branches.size());
    }
  }

  void retreat() {
    const Frame Left = Stack.pop_back_val();
    if (Stack.empty())
      return;
    OnPath.erase(Left.At);
    if (G[Left.At].IsBranch)
      Branches.pop_back();
    Stack.back().LedToUse |= Left.LedToUse;
    if (Left.LedToUse)
      return unblock(Left.At);
    for (const Vertex Next : G[Left.At].Successors)
      if (Range.contains(Next))
        Waiters[Next].push_back(Left.At);
  }

  void unblock(Vertex First) {
    llvm::SmallVector<Vertex> Freed = {First};
    while (!Freed.empty()) {
      const Vertex V = Freed.pop_back_val();
      if (!Blocked.contains(V) || OnPath.contains(V))
        continue;
      Blocked.erase(V);
      Freed.append(Waiters[V]);
      Waiters[V].clear();
    }
  }

  const Graph &G;
  LiveRange &Range;
  llvm::SmallVector<Frame> Stack;
  std::vector<Vertex> Branches;
  Marks Blocked, OnPath;
  /// For each vertex, the vertices that stay blocked until it is free.
  std::vector<llvm::SmallVector<Vertex, 2>> Waiters;
  size_t Most, BranchesLeft;
};

} // namespace

std::optional<std::vector<Pair>> findPairs(const Graph &G, const Dominance &D,
                                           size_t Most) {
  LiveRange Range(G, D, Most * VisitsEach);
  Marks Seen(G.size());
  std::vector<Pair> Found;
  for (const unsigned Variable : Range.variables())
    for (const Vertex Definition : Range.choose(Variable)) {
      Seen.clear();
      auto Waiting = G[Definition].Successors;
      while (!Waiting.empty() && Range.visit()) {
        const Vertex V = Waiting.pop_back_val();
        if (!Range.contains(V) || !Seen.insert(V))
          continue;
        if (Range.isUse(V))
          Found.push_back({Variable, Definition, V});
        Waiting.append(G[V].Successors);
      }
      if (Found.size() > Most || Range.isSpent())
        return std::nullopt;
    }
  llvm::sort(Found);
  return Found;
}

std::optional<std::vector<Path>> findPaths(const Graph &G, const Dominance &D,
                                           llvm::ArrayRef<Pair> Wanted,
                                           size_t Most) {
  LiveRange Range(G, D, Most * VisitsEach);
  PathSearch Search(G, Range, Most);
  const Pair *Last = nullptr;
  for (const Pair &P : Wanted) {
    const bool IsNewVariable = !Last || Last->Variable != P.Variable;
    if (IsNewVariable)
      Range.choose(P.Variable);
    if ((IsNewVariable || Last->Definition != P.Definition) &&
        !Search.searchFrom(P.Variable, P.Definition))
      return std::nullopt;
    Last = &P;
  }
  return std::move(Search.Found);
}

} // namespace fep::flow
