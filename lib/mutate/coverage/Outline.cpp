#include "mutate/coverage/Outline.h"

#include "llvm/ADT/DenseSet.h"

namespace fep {
namespace {

using flow::Vertex;

/// The line that stands for \p V, if it has one.
std::optional<ComponentRef> lineOf(Vertex V, const Flow &Code,
                                   const FlowComponents &Found,
                                   const Components &Named) {
  for (const Vertex Next :
       llvm::ArrayRef(Code.Graph[V].Successors).take_front())
    if (!Found.Outcomes[Next].empty())
      return Found.Outcomes[Next].front();
  const Flow::Step &Step = Code.Steps[V];
  const Node *N = Step.At;
  if (!N || Step.Where.value_or(Spot::Before) != Spot::Before)
    return std::nullopt;
  // A condition is shown by its decisions.
  if (const auto Statement = Named.statement(*N);
      Statement && Named.isStatement(*N) && N != N->Parent->condition())
    return ComponentRef{ComponentKind::Statement, *Statement};
  if (const auto Operand = Named.block(*N);
      Operand && !Step.Where && !N->Parent->is<clang::BinaryOperator>())
    return ComponentRef{ComponentKind::Block, *Operand};
  return std::nullopt;
}

std::vector<FlowGraph::Edge>
edgesFrom(Vertex From, const Flow &Code, const FlowComponents &Found,
          const llvm::DenseMap<Vertex, unsigned> &NodeOf) {
  std::vector<FlowGraph::Edge> Edges;
  for (const Vertex First : Code.Graph[From].Successors) {
    std::optional<unsigned> Branch;
    if (!Found.Outcomes[First].empty())
      Branch = Found.Outcomes[First].front().Index;
    llvm::SmallVector<Vertex> Waiting = {First};
    llvm::DenseSet<Vertex> Seen;
    while (!Waiting.empty()) {
      const Vertex V = Waiting.pop_back_val();
      if (!Seen.insert(V).second)
        continue;
      if (const auto Shown = NodeOf.find(V); Shown != NodeOf.end())
        Edges.push_back({Shown->second, Branch});
      else
        Waiting.append(Code.Graph[V].Successors);
    }
  }
  return Edges;
}

std::vector<FlowGraph::Node> joinRuns(std::vector<FlowGraph::Node> Nodes) {
  std::vector<unsigned> Entrances(Nodes.size());
  for (const FlowGraph::Node &N : Nodes)
    for (const FlowGraph::Edge &E : N.Edges)
      ++Entrances[E.To];
  std::vector<FlowGraph::Node> Runs;
  std::vector<unsigned> Places(Nodes.size());
  std::vector<bool> IsJoined(Nodes.size());
  // A node comes after the one that is its only entrance.
  for (auto [Index, N] : llvm::enumerate(Nodes)) {
    if (IsJoined[Index])
      continue;
    while (!N.Lines.empty() && N.Edges.size() == 1 && !N.Edges[0].Branch &&
           Entrances[N.Edges[0].To] == 1 &&
           !Nodes[N.Edges[0].To].Lines.empty()) {
      const unsigned Next = N.Edges[0].To;
      IsJoined[Next] = true;
      llvm::append_range(N.Lines, Nodes[Next].Lines);
      N.Edges = Nodes[Next].Edges;
    }
    Places[Index] = Runs.size();
    Runs.push_back(N);
  }
  for (FlowGraph::Node &N : Runs)
    for (FlowGraph::Edge &E : N.Edges)
      E.To = Places[E.To];
  return Runs;
}

} // namespace

FlowGraph outline(const Flow &Code, const FlowComponents &Found,
                  const Components &Named) {
  std::vector<FlowGraph::Node> Nodes(2);
  llvm::DenseMap<Vertex, unsigned> NodeOf = {
      {flow::Graph::Entry, FlowGraph::Entry},
      {flow::Graph::Exit, FlowGraph::Exit}};
  for (const Vertex V : Found.Order.Reachable) {
    const std::optional<ComponentRef> Line = lineOf(V, Code, Found, Named);
    if (!Line && !Code.Steps[V].IsJunction)
      continue;
    NodeOf[V] = Nodes.size();
    Nodes.emplace_back();
    if (Line)
      Nodes.back().Lines = {*Line};
  }
  for (const auto &[V, Index] : NodeOf)
    Nodes[Index].Edges = edgesFrom(V, Code, Found, NodeOf);
  return {Named.function(), Found.Measured, joinRuns(std::move(Nodes))};
}

} // namespace fep
