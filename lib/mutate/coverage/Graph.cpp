#include "mutate/coverage/Graph.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dominator_tree.hpp>

namespace fep::flow {

using BoostGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

/// The vertices that \p Root leads to, in order of their distance from it.
static std::vector<Vertex> reachableFrom(const BoostGraph &G, Vertex Root) {
  std::vector<Vertex> Order;
  std::vector<boost::default_color_type> Colours(num_vertices(G));
  boost::queue<size_t> Waiting;
  breadth_first_visit(G, Root, Waiting,
                      boost::make_bfs_visitor(
                          boost::write_property(boost::identity_property_map(),
                                                std::back_inserter(Order),
                                                boost::on_discover_vertex())),
                      Colours.data());
  return Order;
}

/// Boost's algorithm is wrong where an edge comes from an unreachable vertex,
/// so it gets a graph without such edges. \p Order lists the reachable
/// vertices, with the root first.
static std::vector<std::optional<Vertex>>
dominators(const BoostGraph &Whole, const std::vector<Vertex> &Order) {
  BoostGraph G(num_vertices(Whole));
  for (const Vertex From : Order)
    for (const size_t To :
         boost::make_iterator_range(adjacent_vertices(From, Whole)))
      add_edge(From, To, G);
  std::vector<size_t> Tree(num_vertices(G), BoostGraph::null_vertex());
  lengauer_tarjan_dominator_tree(G, Order.front(), Tree.data());
  std::vector<std::optional<Vertex>> Found(Tree.size());
  for (const Vertex V : Order)
    if (V != Order.front())
      Found[V] = Tree[V];
  return Found;
}

Dominance findDominance(const Graph &G) {
  BoostGraph Forward(G.size());
  for (Vertex From = 0; From < G.size(); ++From)
    for (const Vertex To : G[From].Successors)
      add_edge(From, To, Forward);
  Dominance Found;
  Found.Reachable = reachableFrom(Forward, Graph::Entry);
  Found.Before = dominators(Forward, Found.Reachable);

  BoostGraph Backward(G.size());
  Found.Predecessors.resize(G.size());
  for (const Vertex From : Found.Reachable)
    for (const Vertex To : G[From].Successors) {
      add_edge(To, From, Backward);
      Found.Predecessors[To].push_back(From);
    }
  Found.After = dominators(Backward, reachableFrom(Backward, Graph::Exit));
  return Found;
}

} // namespace fep::flow
