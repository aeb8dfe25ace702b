#include "mutate/coverage/FlowComponents.h"

#include "mutate/coverage/Pairs.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

uint64_t weightOf(const Flow::Step &Taken) { return keyDigest({Taken.Key}); }

namespace {

using enum ComponentKind;
using flow::Vertex;

class Finder {
public:
  Finder(Flow &Code, const Components &Named, const Tokens &Stream, Unit &Out)
      : Code(Code), Named(Named), Stream(Stream), Out(Out),
        Guards(Code.Graph.size()), FollowsGuard(Code.Graph.size()) {
    Found.Order = flow::findDominance(Code.Graph);
    Found.Outcomes.resize(Code.Graph.size());
  }

  FlowComponents find() && {
    addBranches();
    describeStatements();
    if (Out.Recorded >= Depth::Pairs && addPairs()) {
      Found.Measured = Depth::Pairs;
      if (Out.Recorded == Depth::Paths && addPaths())
        Found.Measured = Depth::Paths;
      addDecisionsWithoutPairs();
    }
    return std::move(Found);
  }

private:
  Component &at(ComponentRef Which) {
    return Out.Components[Which.Kind][Which.Index];
  }

  /// A system macro may copy its argument, and the copies count as one.
  ComponentRef add(ComponentKind Kind, llvm::ArrayRef<llvm::StringRef> Name,
                   llvm::function_ref<Component()> Describe) {
    std::string Key = idDigest(Name);
    const auto [Entry, IsNew] =
        Known[Kind].try_emplace(Key, Out.Components[Kind].size());
    if (IsNew) {
      Component Made = Describe();
      Made.Key = std::move(Key);
      Out.Components[Kind].push_back(std::move(Made));
    }
    return {Kind, Entry->second};
  }

  /// Describes a component at \p V that cannot be covered without \p Guard.
  Component describe(Vertex V, ComponentRef Guard, std::string Detail = "") {
    const Flow::Part &Part = Code.Parts[Code.Steps[V].Part];
    Component Made = {{},
                      {},
                      Stream.locate(Code.Steps[V].Token),
                      at({ComponentKind::Function, Named.function()}).Function,
                      Part.At ? abridged(Stream, shownRange(*Part.At, Stream))
                              : "",
                      std::move(Detail)};
    if (Part.Statement)
      Made.Needs.push_back({Statement, *Part.Statement});
    Made.Needs.push_back(Guard);
    return Made;
  }

  void addBranches() {
    for (const Vertex V : Found.Order.Reachable) {
      const Flow::Step &Step = Code.Steps[V];
      const std::optional<Vertex> Before = Found.Order.Before[V];
      FollowsGuard[V] = true;
      if (!Before) {
        Guards[V] = {ComponentKind::Function, Named.function()};
      } else if (Step.Outcome.empty()) {
        Guards[V] = Guards[*Before];
        FollowsGuard[V] =
            FollowsGuard[*Before] && Found.Order.After[*Before] == V;
      } else {
        Guards[V] = add(Branch, {Step.Key}, [&] {
          return describe(V, Guards[*Before], Step.Outcome);
        });
        Found.Outcomes[V] = {Guards[V]};
      }
    }
  }

  void describeStatements() {
    for (const auto &[V, Step] : llvm::enumerate(Code.Steps)) {
      if (!Step.At || Step.Where.value_or(Spot::Before) != Spot::Before)
        continue;
      const auto Describe = [&](ComponentKind Kind,
                                std::optional<unsigned> Index) {
        if (!Index)
          return;
        Component &Known = at({Kind, *Index});
        Known.IsUnreachable = !Found.Order.isReachable(V);
        Known.IsCertain = FollowsGuard[V];
        if (!Known.IsUnreachable)
          Known.Needs = {Guards[V]};
      };
      if (Named.isStatement(*Step.At))
        Describe(Statement, Named.statement(*Step.At));
      Describe(Block, Named.block(*Step.At));
    }
  }

  /// Drops a use that has the same pairs and paths as an earlier one, such as
  /// the second `i` of `a[i] + b[i]`.
  void dropRepeatedUses() {
    std::vector<Vertex> LineStarts(Code.Graph.size());
    llvm::DenseMap<std::pair<Vertex, unsigned>, unsigned> LastPart;
    for (const Vertex V : Found.Order.Reachable) {
      const auto &From = Found.Order.Predecessors[V];
      const bool GoesOn = From.size() == 1 && Code.Steps[From[0]].Next == V;
      LineStarts[V] = GoesOn ? LineStarts[From[0]] : V;
      llvm::erase_if(Code.Graph[V].Variables, [&](unsigned Variable) {
        const std::pair Key = {LineStarts[V], Variable};
        if (Code.Graph[V].Does == flow::Access::Define) {
          LastPart.erase(Key);
          return false;
        }
        const unsigned Part = Code.Steps[V].Part;
        const auto [Last, IsFirst] = LastPart.try_emplace(Key, Part);
        return !IsFirst && std::exchange(Last->second, Part) == Part;
      });
    }
  }

  /// The vertices at which the pairs of \p Use end: the use itself, or the
  /// outcomes of its decision.
  llvm::ArrayRef<Vertex> endsOf(const Vertex &Use) const {
    const std::optional<unsigned> Decision = Code.Steps[Use].Decision;
    return Decision ? outcomesOf(Code.Decisions[*Decision]) : Use;
  }

  llvm::ArrayRef<Vertex> outcomesOf(const Flow::Decision &Made) const {
    if (!Found.Order.isReachable(Made.Fork))
      return {};
    return Code.Graph[Made.Fork].Successors;
  }

  bool isPair(const flow::Pair &P) const {
    return !Code.Steps[P.Definition].Undefines && !endsOf(P.Use).empty();
  }

  const std::string &partKey(Vertex V) const {
    return Code.Parts[Code.Steps[V].Part].Key;
  }

  /// Returns false, and adds nothing, if there are more pairs than the limit.
  bool addPairs() {
    dropRepeatedUses();
    const auto All = flow::findPairs(Code.Graph, Found.Order, MaxPairs);
    if (!All)
      return false;
    size_t Count = 0;
    for (const flow::Pair &P : *All)
      if (!Code.Steps[P.Definition].Undefines) {
        Defined.push_back(P);
        Count += endsOf(P.Use).size();
      }
    if (Count > MaxPairs)
      return false;

    for (const flow::Pair &P : Defined)
      if (isPair(P))
        Found.Uses[{P.Use, P.Variable}];
    for (const flow::Pair &P : *All)
      if (const auto Use = Found.Uses.find({P.Use, P.Variable});
          Use != Found.Uses.end())
        Use->second.push_back({P.Definition});
    for (auto &[Use, Reaches] : Found.Uses)
      for (FlowComponents::Reach &Each : Reaches)
        addPair({Use.second, Each.Definition, Use.first}, Reaches.size() == 1,
                Each);
    return true;
  }

  void addPair(const flow::Pair &P, bool IsAlone, FlowComponents::Reach &Into) {
    const std::string Name =
        partKey(P.Definition) + " defines " + Code.Variables.keyOf(P.Variable);
    Into.Seed = keyDigest({Name});
    if (!isPair(P))
      return;
    const ComponentRef Source = add(Definition, {Name}, [&] {
      return describe(P.Definition, Guards[P.Definition],
                      Code.Variables.nameOf(P.Variable));
    });
    const Flow::Step &Use = Code.Steps[P.Use];
    for (const Vertex End : endsOf(P.Use))
      Into.Pairs.push_back(add(
          Use.Decision ? PUse : CUse,
          {Name, partKey(P.Use), Code.Steps[End].Key}, [&] {
            Component Made = describe(P.Use, Guards[End]);
            Made.Needs.insert(Made.Needs.begin(), Source);
            Made.IsCertain = IsAlone && FollowsGuard[End] && !Use.MayBeSkipped;
            return Made;
          }));
  }

  ComponentRef addPath(ComponentRef Pair, uint64_t Sum,
                       llvm::ArrayRef<Vertex> Branches) {
    return add(DuPath, {at(Pair).Key, std::to_string(Sum)}, [&] {
      Component Made = {{}, {}, at(Pair).Where, at(Pair).Function, {}};
      Made.Needs = {Pair};
      for (const Vertex Taken : Branches)
        if (!Found.Outcomes[Taken].empty())
          Made.Needs.push_back(Found.Outcomes[Taken].front());
      return Made;
    });
  }

  /// Returns false, and adds nothing, if there are more paths than the limit.
  bool addPaths() {
    const auto All =
        flow::findPaths(Code.Graph, Found.Order, Defined, MaxDuPaths);
    if (!All)
      return false;
    size_t Count = 0;
    for (const flow::Path &Each : *All)
      Count += endsOf(Each.Of.Use).size();
    if (Count > MaxDuPaths)
      return false;

    for (const auto &[Of, Branches, MayCircle] : *All) {
      if (!isPair(Of))
        continue;
      FlowComponents::Reach &Reach = *std::ranges::lower_bound(
          Found.Uses[{Of.Use, Of.Variable}], Of.Definition, {},
          &FlowComponents::Reach::Definition);
      FlowComponents::Way Made = {Reach.Seed, {}};
      for (const Vertex Taken : Branches)
        Made.Sum += weightOf(Code.Steps[Taken]);
      for (const ComponentRef Pair : Reach.Pairs)
        Made.Paths.push_back(addPath(Pair, Made.Sum, Branches));
      Reach.Ways.push_back(std::move(Made));
      Reach.MayCircle = MayCircle;
    }
    return true;
  }

  /// All-p-uses includes all branches only if each decision uses a variable. So
  /// `if (f())` is said to use its own value, as if a variable had held it.
  void addDecisionsWithoutPairs() {
    llvm::StringSet<> WithPairs;
    for (const auto &Use : llvm::make_first_range(Found.Uses))
      if (Code.Steps[Use.first].Decision)
        WithPairs.insert(partKey(Use.first));
    for (const Flow::Decision &Made : Code.Decisions) {
      const Flow::Part &Condition = Code.Parts[Made.Part];
      if (WithPairs.contains(Condition.Key))
        continue;
      for (const Vertex End : outcomesOf(Made)) {
        const auto Describe = [&](ComponentRef Guard, const char *Detail) {
          Component Part = describe(End, Guard, Detail);
          Part.Where = Stream.locate(Condition.At->Range.Begin);
          return Part;
        };
        const ComponentRef Source = add(Definition, {Condition.Key}, [&] {
          return Describe(Guards[Made.Fork], OwnValue);
        });
        const ComponentRef Pair = add(PUse, {Code.Steps[End].Key, ""}, [&] {
          Component Part = Describe(Guards[End], "");
          Part.Needs.insert(Part.Needs.begin(), Source);
          Part.IsCertain = true;
          return Part;
        });
        Found.Outcomes[End].push_back(Pair);
        if (Found.Measured == Depth::Paths)
          Found.Outcomes[End].push_back(addPath(Pair, 0, {}));
      }
    }
  }

  Flow &Code;
  const Components &Named;
  const Tokens &Stream;
  Unit &Out;
  FlowComponents Found;
  /// For each vertex: its guard, as `Component::Needs` defines it, and whether
  /// every path from that guard passes the vertex.
  std::vector<ComponentRef> Guards;
  std::vector<bool> FollowsGuard;
  /// The pairs whose definitions give a value.
  std::vector<flow::Pair> Defined;
  PerKind<llvm::StringMap<unsigned>> Known;
};

} // namespace

FlowComponents findFlowComponents(Flow &Code, const Components &Named,
                                  const Tokens &Stream, Unit &Out) {
  return Finder(Code, Named, Stream, Out).find();
}

} // namespace fep
