#include "mutate/coverage/Probing.h"

#include "mutate/coverage/Mcdc.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <set>

namespace fep {
namespace {

using flow::Vertex;
using Reach = FlowComponents::Reach;

enum class Holds : uint8_t { BranchSum, LastDefinition, SumAtDefinition, Pick };

/// How a use finds out which of its pairs, or of its paths, has been covered.
struct Pick {
  /// Makes the call that stores the position of that pair or path in the
  /// register
  /// \p To. Null if the position is always 0.
  std::function<std::string(unsigned To)> Call;
  unsigned Positions = 1;
  std::vector<std::pair<unsigned, const FlowComponents::Ends *>> Covers = {};
};

auto finding(unsigned Register, unsigned Less, llvm::ArrayRef<uint64_t> Keys) {
  std::string Rest = fmt::format("{},{}", Register, Less);
  for (const uint64_t Key : Keys)
    Rest += fmt::format(",{}UL", Key);
  return [Rest](unsigned To) {
    return fmt::format("{}({},{})", marker::Find.data(), To, Rest);
  };
}

class Planner {
public:
  Planner(const Flow &Code, const FlowComponents &Found,
          const Components &Named, Unit &Out, unsigned &ProbeCount)
      : Code(Code), Found(Found), Named(Named), Out(Out),
        Plan{decltype(ProbePlan::Calls)(Code.Graph.size()), Found.Outcomes,
             ProbeCount},
        IsCUse(Code.Graph.size()), PicksMade(Code.Decisions.size()) {}

  SpotCode plan(const Tokens &Stream) {
    planMcdc(Code, Found, Stream, Out, Plan);
    numberDefinitions();
    for (const auto &[Use, Reaches] : Found.Uses)
      planUse(Use.first, Use.second, Reaches);
    if (Code.CallsSetjmp)
      noteOtherDefinitions();
    for (const Vertex V : Found.Order.Reachable)
      if (!Noted.empty() && Code.Graph[V].IsBranch)
        Plan.Calls[V].push_back(addMarker(registerFor(Holds::BranchSum),
                                          registerFor(Holds::BranchSum),
                                          weightOf(Code.Steps[V])));
    SpotCode All;
    for (const Vertex V : Found.Order.Reachable)
      if (const Flow::Step &Step = Code.Steps[V]; Step.Where && runsCode(V))
        if (std::string Line = gatherLine(V); !Line.empty())
          All[{Step.At->Index, *Step.Where}] = std::move(Line);
    return All;
  }

private:
  unsigned registerFor(Holds What, unsigned First = 0, unsigned Second = 0) {
    const auto [Entry, IsNew] = Registers.try_emplace({What, First, Second});
    if (IsNew)
      Entry->second = Plan.takeRegisters(1);
    return Entry->second;
  }

  /// Whether a use must find out at run time which definition reached it. With
  /// `setjmp` it always must: a signal handler or a `cleanup` function can
  /// `longjmp` where the graph has no edge, and so bring any definition to the
  /// use.
  bool hasRivals(llvm::ArrayRef<Reach> Reaches) const {
    return Reaches.size() > 1 || Code.CallsSetjmp;
  }

  /// A definition that reaches no use in the graph may still reach one by
  /// `longjmp`. Makes each such definition cancel the earlier ones.
  void noteOtherDefinitions() {
    for (const Vertex V : Found.Order.Reachable)
      if (Code.Graph[V].Does == flow::Access::Define)
        for (const unsigned Variable : Code.Graph[V].Variables) {
          if (!Numbers.contains({V, Variable}))
            Plan.Calls[V].push_back(addMarker(
                registerFor(Holds::LastDefinition, Variable), marker::Zero, 0));
          if (!Noted.empty() && !Noted.contains({V, Variable}))
            Plan.Calls[V].push_back(
                addMarker(registerFor(Holds::SumAtDefinition, Variable),
                          registerFor(Holds::BranchSum), 0));
        }
  }

  /// Numbers the definitions in source order, so that those which reach one use
  /// get numbers that are close together.
  void numberDefinitions() {
    std::set<std::tuple<unsigned, bool, Vertex>> Rivals;
    for (const auto &[Use, Reaches] : Found.Uses)
      for (const Reach &Each : Reaches)
        if (hasRivals(Reaches))
          Rivals.emplace(Use.second, Code.Steps[Each.Definition].Part != 0,
                         Each.Definition);
    for (const auto &[Variable, IsPastEntry, V] : Rivals) {
      const uint64_t Number = Numbers.size() + 1;
      Numbers[{V, Variable}] = Number;
      Plan.Calls[V].push_back(addMarker(
          registerFor(Holds::LastDefinition, Variable), marker::Zero, Number));
    }
  }

  Pick pickDefinition(unsigned Variable, llvm::ArrayRef<Reach> Reaches) {
    if (!hasRivals(Reaches))
      return {{}, 1, {{0, &Reaches.front().Pairs}}};
    std::vector<uint64_t> Keys;
    for (const Reach &Each : Reaches)
      Keys.push_back(Numbers.at({Each.Definition, Variable}));
    const auto [Least, Most] = std::ranges::minmax(Keys);
    const unsigned Last = registerFor(Holds::LastDefinition, Variable);
    // If the numbers span a small range, it is quickest to have a probe for
    // every number in that range.
    const bool IsDense = Most - Least < 4 * Keys.size() + 8;
    Pick Made = {finding(Last, marker::Zero, Keys), unsigned(Keys.size())};
    if (IsDense)
      Made = {[=](unsigned To) { return addMarker(To, Last, -Least); },
              unsigned(Most - Least + 1)};
    for (const auto &[Index, Each] : llvm::enumerate(Reaches))
      Made.Covers.emplace_back(IsDense ? Keys[Index] - Least : Index,
                               &Each.Pairs);
    return Made;
  }

  Pick pickWay(unsigned Variable, llvm::ArrayRef<Reach> Reaches) {
    const unsigned Sum = registerFor(Holds::BranchSum);
    const unsigned Then = registerFor(Holds::SumAtDefinition, Variable);
    Pick Made;
    std::vector<uint64_t> Keys;
    std::set<uint64_t> Seen;
    for (const Reach &Each : Reaches) {
      if (Noted.emplace(Each.Definition, Variable).second)
        Plan.Calls[Each.Definition].push_back(addMarker(Then, Sum, -Each.Seed));
      for (const FlowComponents::Way &Way : Each.Ways)
        if (Seen.insert(Way.Sum).second) {
          Made.Covers.emplace_back(Keys.size(), &Way.Paths);
          Keys.push_back(Way.Sum);
        }
    }
    Made.Call = finding(Sum, Then, Keys);
    Made.Positions = Keys.size();
    return Made;
  }

  void planUse(Vertex Use, unsigned Variable, llvm::ArrayRef<Reach> Reaches) {
    IsCUse[Use] = !Code.Steps[Use].Decision;
    Pick Pairs = pickDefinition(Variable, Reaches);
    if (llvm::any_of(Reaches, [](const Reach &Each) {
          return Each.MayCircle || Each.Ways.size() > 1;
        }))
      record(Use, pickWay(Variable, Reaches));
    else
      for (const auto &[Index, Each] : llvm::enumerate(Reaches))
        if (!Each.Ways.empty())
          Pairs.Covers.emplace_back(unsigned{Pairs.Covers[Index].first},
                                    &Each.Ways.front().Paths);
    record(Use, Pairs);
  }

  /// A decision may define the variable after it has used it, as in `n-- > 0`.
  /// So the probe is picked at the use, and set at the outcome.
  void record(Vertex Use, const Pick &How) {
    const Flow::Step &Step = Code.Steps[Use];
    llvm::ArrayRef<Vertex> Ends = Use;
    if (Step.Decision)
      Ends = Code.Graph[Code.Decisions[*Step.Decision].Fork].Successors;
    if (!How.Call && !Step.MayBeSkipped) {
      for (const auto *Covered : llvm::make_second_range(How.Covers))
        for (const auto [End, Part] : llvm::zip_equal(Ends, *Covered))
          Plan.AlwaysCovered[End].push_back(Part);
      return;
    }
    const unsigned Picked = registerOfPick(Step);
    if (Step.Decision && Step.MayBeSkipped)
      Plan.Calls[Code.Decisions[*Step.Decision].Start].push_back(
          addMarker(Picked, marker::Zero, How.Positions));
    Plan.Calls[Use].push_back(How.Call ? How.Call(Picked)
                                       : addMarker(Picked, marker::Zero, 0));
    for (const auto [Index, End] : llvm::enumerate(Ends)) {
      const unsigned First = Plan.takeProbes(How.Positions);
      Plan.Calls[End].push_back(probeAtMarker(Picked, First, How.Positions));
      for (const auto &[Position, Covered] : How.Covers)
        if (!Covered->empty())
          witness((*Covered)[Index], First + Position);
    }
  }

  /// Decisions share registers, unless `longjmp` can come back into one.
  unsigned registerOfPick(const Flow::Step &Use) {
    if (!Use.Decision)
      return registerFor(Holds::Pick);
    return registerFor(Holds::Pick,
                       Code.CallsSetjmp ? *Use.Decision
                                        : Code.Decisions[*Use.Decision].Nesting,
                       ++PicksMade[*Use.Decision]);
  }

  void witness(ComponentRef Covered, unsigned Probe) {
    Out.Witnesses[Covered.Kind].push_back({Probe, Covered.Index});
  }

  /// The straight line of vertices from \p Start, up to but without the first
  /// for which \p Ends holds. In `for (;;)` the line may come back to itself
  /// first, and stops there.
  llvm::SmallSetVector<Vertex, 8>
  lineFrom(Vertex Start, llvm::function_ref<bool(Vertex)> Ends) const {
    llvm::SmallSetVector<Vertex, 8> Line;
    for (std::optional V = Start;
         V && (V == Start || !Ends(*V)) && Line.insert(*V);)
      V = Code.Steps[*V].Next;
    return Line;
  }

  /// Whether \p Spot runs recording code. What follows a call can be recorded
  /// before the call instead, unless it covers a c-use, or `setjmp` lets the
  /// function go on after a call that does not return.
  bool runsCode(Vertex Spot) const {
    if (Code.Steps[Spot].Where != Spot::After || Code.CallsSetjmp)
      return Code.Steps[Spot].Where.has_value();
    return llvm::any_of(
        lineFrom(Spot,
                 [&](Vertex V) { return Code.Steps[V].Where.has_value(); }),
        [&](Vertex V) { return IsCUse[V]; });
  }

  /// Whether nothing happens between the start of \p N and the start of its
  /// first part.
  bool onlyLeadsOn(const Node &N) const {
    return N.is<clang::CompoundStmt>() ||
           (N.is<clang::IfStmt, clang::SwitchStmt, clang::ForStmt>() &&
            !Named.isStatement(N));
  }

  /// Returns the probe of a statement or a block that is executed exactly when
  /// \p Spot is, if there is one.
  std::optional<unsigned> existingProbe(Vertex Spot) const {
    if (Code.Steps[Spot].Where == Spot::Before)
      return Named.probe(*Code.Steps[Spot].At);
    if (Code.Steps[Spot].Where == Spot::After)
      return std::nullopt;
    for (auto V = Code.Steps[Spot].Next;
         V && Found.Order.Predecessors[*V].size() == 1 &&
         !Code.Steps[*V].ResumesExpression;
         V = Code.Steps[*V].Next)
      if (const Node *N = Code.Steps[*V].At; N && !onlyLeadsOn(*N))
        return Named.isStatement(*N) || Named.block(*N) ? Named.probe(*N)
                                                        : std::nullopt;
    return std::nullopt;
  }

  std::string gatherLine(Vertex Spot) {
    std::vector<std::string> Line;
    std::optional<unsigned> Probe = existingProbe(Spot);
    for (const Vertex V :
         lineFrom(Spot, [&](Vertex Next) { return runsCode(Next); })) {
      llvm::append_range(Line, Plan.Calls[V]);
      for (const ComponentRef Covered : Plan.AlwaysCovered[V]) {
        if (!Probe) {
          Probe = Plan.ProbeCount++;
          Line.push_back(fmt::format("{}({})", marker::Probe.data(), *Probe));
        }
        witness(Covered, *Probe);
      }
    }
    return llvm::join(Line, ",");
  }

  const Flow &Code;
  const FlowComponents &Found;
  const Components &Named;
  Unit &Out;
  ProbePlan Plan;
  std::vector<bool> IsCUse;
  /// For each decision, how many registers its uses have taken for their picks.
  std::vector<unsigned> PicksMade;
  std::map<std::tuple<Holds, unsigned, unsigned>, unsigned> Registers;
  /// Both are keyed by a definition's vertex and variable. `Numbers` has each
  /// definition's number. `Noted` has the definitions that note the sum of
  /// weights.
  std::map<std::pair<Vertex, unsigned>, uint64_t> Numbers;
  std::set<std::pair<Vertex, unsigned>> Noted;
};

} // namespace

SpotCode planProbes(const Flow &Code, const FlowComponents &Found,
                    const Components &Named, const Tokens &Stream, Unit &Out,
                    unsigned &ProbeCount) {
  return Planner(Code, Found, Named, Out, ProbeCount).plan(Stream);
}

} // namespace fep
