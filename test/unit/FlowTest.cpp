#include "mutate/coverage/Pairs.h"
#include "llvm/ADT/STLExtras.h"
#include <gtest/gtest.h>
#include <random>
#include <set>

namespace fep::flow {
namespace {

constexpr unsigned Variables = 2;
using Way = std::vector<Vertex>;

Graph randomGraph(std::mt19937 &Random) {
  Graph G;
  G.Vertices.resize(3 + Random() % 9);
  for (Vertex V = 0; V < G.size(); ++V) {
    std::set<Vertex> Next;
    for (size_t Left = V == Graph::Exit ? 0 : 1 + Random() % 3; Left > 0;
         --Left)
      Next.insert(1 + Random() % (G.size() - 1));
    G[V].Successors.assign(Next.begin(), Next.end());
    G[V].IsBranch = true;
    G[V].Does = Random() % 2 == 0 ? Access::Use : Access::Define;
    for (unsigned Variable = 0; Variable < Variables; ++Variable)
      if (V > Graph::Exit && Random() % 2 == 0)
        G[V].Variables.push_back(Variable);
  }
  return G;
}

/// Every way from the end of \p Start on which no vertex comes twice.
void addWays(const Graph &G, Way Start, std::vector<Way> &All) {
  All.push_back(Start);
  for (const Vertex Next : G[All.back().back()].Successors)
    if (!llvm::is_contained(Start, Next)) {
      Start.push_back(Next);
      addWays(G, Start, All);
      Start.pop_back();
    }
}

std::vector<Way> waysFrom(const Graph &G, Vertex From) {
  std::vector<Way> All;
  addWays(G, {From}, All);
  return All;
}

std::set<std::pair<Pair, Way>> pathsByForce(const Graph &G) {
  std::set<Vertex> Reachable;
  for (const Way &W : waysFrom(G, Graph::Entry))
    Reachable.insert(W.back());
  std::set<std::pair<Pair, Way>> Found;
  for (const Vertex From : Reachable)
    for (const unsigned Variable : G[From].Variables) {
      const auto Does = [&](Access What) {
        return [&G, Variable, What](Vertex V) {
          return G[V].Does == What &&
                 llvm::is_contained(G[V].Variables, Variable);
        };
      };
      for (const Way &W : waysFrom(G, From))
        if (Does(Access::Define)(From) && Does(Access::Use)(W.back()) &&
            llvm::none_of(llvm::drop_begin(W), Does(Access::Define)))
          Found.insert({{Variable, From, W.back()}, {W.begin() + 1, W.end()}});
    }
  return Found;
}

TEST(Flow, PairsAndPathsAreThoseOfEveryWay) {
  std::mt19937 Random(1);
  size_t Compared = 0;
  for (int Round = 0; Round < 4000; ++Round) {
    const Graph G = randomGraph(Random);
    const Dominance D = findDominance(G);
    const auto Wanted = pathsByForce(G);
    std::set<Pair> WantedPairs;
    for (const auto &Each : Wanted)
      WantedPairs.insert(Each.first);
    const auto Pairs = findPairs(G, D, 1000).value_or(std::vector<Pair>());
    ASSERT_TRUE(llvm::equal(Pairs, WantedPairs)) << "round " << Round;

    std::multiset<std::pair<Pair, Way>> Found;
    for (const Path &P :
         findPaths(G, D, Pairs, 100'000).value_or(std::vector<Path>()))
      Found.insert({P.Of, P.Branches});
    ASSERT_TRUE(llvm::equal(Found, Wanted)) << "round " << Round;
    Compared += Wanted.size();
  }
  EXPECT_GT(Compared, 5000U);
}

/// The last vertex before \p To that all of \p Ways to it pass.
std::optional<Vertex> lastOnAll(std::vector<Way> Ways, Vertex To) {
  llvm::erase_if(Ways, [&](const Way &W) { return W.back() != To; });
  if (!Ways.empty())
    for (const Vertex V : llvm::drop_begin(llvm::reverse(Ways.front())))
      if (llvm::all_of(Ways,
                       [&](const Way &W) { return llvm::is_contained(W, V); }))
        return V;
  return std::nullopt;
}

TEST(Flow, DominatorsLieOnEveryWay) {
  std::mt19937 Random(2);
  for (int Round = 0; Round < 1000; ++Round) {
    const Graph G = randomGraph(Random);
    const Dominance D = findDominance(G);
    for (Vertex V = 0; V < G.size(); ++V)
      ASSERT_EQ(D.Before[V], lastOnAll(waysFrom(G, Graph::Entry), V));
    for (const Vertex V : D.Reachable) {
      std::vector<Way> Back = waysFrom(G, V);
      llvm::erase_if(Back,
                     [](const Way &W) { return W.back() != Graph::Exit; });
      for (Way &W : Back)
        std::ranges::reverse(W);
      ASSERT_EQ(D.After[V], lastOnAll(Back, V));
    }
  }
}

/// A definition, so many choices in a row, and a use before or after them, in a
/// loop.
Graph diamonds(unsigned Count, bool UsesAfter) {
  Graph G;
  G.Vertices.resize(5 + 3 * Count);
  const Vertex Header = 3, Last = G.size() - 1;
  G[Graph::Entry].Successors = {2};
  G[2] = {{Header}, Access::Define, {0}};
  G[Header].Successors = {4, Graph::Exit};
  for (Vertex V = 4; V < Last; V += 3) {
    G[V].Successors = {V + 1, V + 2};
    G[V + 1].Successors = G[V + 2].Successors = {V + 3};
  }
  G[Last].Successors = {Header};
  G[UsesAfter ? Last : Header].Variables = {0};
  return G;
}

std::optional<size_t> countPaths(const Graph &G, size_t Most) {
  const Dominance D = findDominance(G);
  const auto Paths =
      findPaths(G, D, findPairs(G, D, 1).value_or(std::vector<Pair>()), Most);
  return Paths ? std::optional(Paths->size()) : std::nullopt;
}

TEST(Flow, PathsStopAtTheirLimit) {
  EXPECT_EQ(countPaths(diamonds(6, true), 64), 64U);
  EXPECT_EQ(countPaths(diamonds(6, true), 63), std::nullopt);
  EXPECT_EQ(countPaths(diamonds(200, true), 1000), std::nullopt);
}

TEST(Flow, WaysThatEndInNoUseAreNotEachTried) {
  EXPECT_EQ(countPaths(diamonds(200, false), 1000), 1U);
}

} // namespace
} // namespace fep::flow
