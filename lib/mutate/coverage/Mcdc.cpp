#include "mutate/coverage/Mcdc.h"

#include "llvm/ADT/Sequence.h"

namespace fep {
namespace {

/// The components by their keys. A system macro may copy its argument, and the
/// copies count as one.
using KnownKeys = llvm::StringMap<unsigned>;

class DecisionPlanner {
public:
  DecisionPlanner(const Flow::WholeDecision &Whole, const Flow &Code,
                  const FlowComponents &Found, Unit &Out, ProbePlan &Plan,
                  KnownKeys &Known)
      : Whole(Whole), Leaves(Whole.Logic.conditions()), Code(Code),
        Found(Found), Out(Out), Plan(Plan), Known(Known) {}

  void plan(const Tokens &Stream) {
    const std::optional<flow::Vertex> First = outcomeOf(Whole.First, true);
    if (!First)
      return;
    const auto Ways = Whole.Logic.ways(MaxEvaluations);
    const TokenRange Range = shownRange(*Whole.At, Stream);
    Component Made = at(Found.Outcomes[*First].front());
    Made.Key = idDigest({Made.Key, "decision", shape()});
    Made.Where = Stream.locate(Whole.At->Range.Begin);
    Made.Text = abridged(Stream, Range);
    Made.Detail = !Whole.Logic.isKnown() ? LacksConditions
                  : Ways                 ? ""
                                         : LacksEvaluations;
    Made.IsUnreachable = Leaves.empty();
    Own = add(ComponentKind::WholeDecision, std::move(Made));
    FirstRegister = Plan.takeRegisters(Leaves.size());
    if (Ways)
      planEvaluations(*Ways);
    else
      planMasking();
  }

private:
  const Component &at(ComponentRef Which) const {
    return Out.Components[Which.Kind][Which.Index];
  }

  ComponentRef add(ComponentKind Kind, Component Made) {
    const auto [Entry, IsNew] =
        Known.try_emplace(Made.Key, Out.Components[Kind].size());
    if (IsNew)
      Out.Components[Kind].push_back(std::move(Made));
    return {Kind, Entry->second};
  }

  /// Flags can change which operands are constant, and so the truth table.
  std::string shape() const {
    std::string Text;
    for (const Formula::Leaf &Each : Leaves)
      for (const Formula::Edge &Taken : Each.Edges)
        Text += Taken.Next      ? std::to_string(*Taken.Next) + ' '
                : Taken.Outcome ? "T"
                                : "F";
    return Text;
  }

  /// Nothing if control cannot get there.
  std::optional<flow::Vertex> outcomeOf(unsigned Decision, bool Value) const {
    const flow::Vertex Fork = Code.Decisions[Decision].Fork;
    if (!Found.Order.isReachable(Fork))
      return std::nullopt;
    return Code.Graph[Fork].Successors[Value ? 0 : 1];
  }

  ComponentRef branchOf(unsigned Position, bool Value) const {
    const flow::Vertex Fork = Code.Decisions[Leaves[Position].Label].Fork;
    return Found.Outcomes[Code.Graph[Fork].Successors[Value ? 0 : 1]].front();
  }

  /// Calls \p Visit with the position, the value and the vertex of each edge
  /// that control can take.
  void forEachEdge(
      llvm::function_ref<void(unsigned, bool, flow::Vertex)> Visit) const {
    for (const auto &[Position, Each] : llvm::enumerate(Leaves))
      for (const bool Value : {false, true})
        if (const auto Taken = outcomeOf(Each.Label, Value))
          Visit(Position, Value, *Taken);
  }

  ComponentRef addCondition(unsigned Position, bool Value) {
    const ComponentRef Branch = branchOf(Position, Value);
    Component Made = at(Branch);
    Made.Detail = fmt::format("C{} {}", Position + 1, Value);
    Made.Key = idDigest({at(Own).Key, Made.Detail});
    Made.Needs.back() = Branch;
    Made.Needs.insert(Made.Needs.begin(), Own);
    Made.IsCertain = !Leaves[Position].Edges[Value].Next;
    return add(ComponentKind::Condition, std::move(Made));
  }

  /// Returns the evaluation and its unmasked conditions. Returns none if it
  /// passes a call that does not return.
  llvm::SmallVector<ComponentRef> addEvaluation(const Formula::Way &Taken,
                                                bool Outcome) {
    llvm::SmallVector<ComponentRef> Covered, Branches;
    for (const auto [Position, Value] : llvm::enumerate(Taken.Values))
      if (Value != '-' && !outcomeOf(Leaves[Position].Label, true))
        return {};
    for (const auto [Position, Value] : llvm::enumerate(Taken.Values)) {
      if (Value != '-')
        Branches.push_back(branchOf(Position, Value == 'T'));
      if (Taken.Unmasked[Position])
        Covered.push_back(addCondition(Position, Value == 'T'));
    }
    Component Made = at(Own);
    Made.Detail = fmt::format("{} {}", Taken.Values, Outcome);
    Made.Key = idDigest({at(Own).Key, Made.Detail});
    Made.Needs = {Own};
    llvm::append_range(Made.Needs, Covered);
    llvm::append_range(Made.Needs, Branches);
    Covered.push_back(add(ComponentKind::Evaluation, std::move(Made)));
    return Covered;
  }

  void witness(ComponentRef Covered, unsigned Probe) {
    Out.Witnesses[Covered.Kind].push_back({Probe, Covered.Index});
  }

  void planEnd(const Formula::Ways &All, unsigned Position, bool Value,
               flow::Vertex Taken) {
    const std::vector<Formula::Way> &Arriving = All.Arriving[Position];
    const auto CoveredBy = [&](const Formula::Way &Start) {
      return addEvaluation(Whole.Logic.extended(Start, Position, Value),
                           Leaves[Position].Edges[Value].Outcome);
    };
    if (Arriving.size() == 1)
      return llvm::append_range(Plan.AlwaysCovered[Taken],
                                CoveredBy(Arriving.front()));
    const unsigned First = Plan.takeProbes(Arriving.size());
    Plan.Calls[Taken].push_back(
        probeAtMarker(FirstRegister + Position, First, Arriving.size()));
    for (const auto &[Number, Start] : llvm::enumerate(Arriving))
      for (const ComponentRef Covered : CoveredBy(Start))
        witness(Covered, First + Number);
  }

  void planEvaluations(const Formula::Ways &All) {
    forEachEdge([&](unsigned Position, bool Value, flow::Vertex Taken) {
      const std::optional<unsigned> Next = Leaves[Position].Edges[Value].Next;
      if (!Next)
        planEnd(All, Position, Value, Taken);
      else if (All.Arriving[*Next].size() > 1)
        Plan.Calls[Taken].push_back(addMarker(FirstRegister + *Next,
                                              All.Arriving[Position].size() > 1
                                                  ? FirstRegister + Position
                                                  : marker::Zero,
                                              All.Offsets[Position][Value]));
    });
  }

  void planMasking() {
    // A register holds 0 for false, 1 for true, and this if its condition was
    // skipped or masked.
    constexpr unsigned Neither = 2;
    std::vector<unsigned> Probes(Leaves.size());
    for (unsigned &First : Probes)
      First = Plan.takeProbes(Neither);
    forEachEdge([&](unsigned Position, bool Value, flow::Vertex Taken) {
      witness(addCondition(Position, Value), Probes[Position] + Value);
      const Formula::Edge &Leaving = Leaves[Position].Edges[Value];
      std::vector<std::string> &Calls = Plan.Calls[Taken];
      Calls.push_back(addMarker(FirstRegister + Position, marker::Zero, Value));
      for (const unsigned Other :
           llvm::seq(Leaving.Next.value_or(Position + 1))) {
        const bool Counts = Other <= Position && !Leaving.Masks[Other];
        if (Leaving.Next && !Counts)
          Calls.push_back(
              addMarker(FirstRegister + Other, marker::Zero, Neither));
        else if (!Leaving.Next && Counts)
          Calls.push_back(
              probeAtMarker(FirstRegister + Other, Probes[Other], Neither));
      }
    });
  }

  const Flow::WholeDecision &Whole;
  const std::vector<Formula::Leaf> &Leaves;
  const Flow &Code;
  const FlowComponents &Found;
  Unit &Out;
  ProbePlan &Plan;
  KnownKeys &Known;
  ComponentRef Own;
  /// Each condition has a register, by its position.
  unsigned FirstRegister = 0;
};

} // namespace

void planMcdc(const Flow &Code, const FlowComponents &Found,
              const Tokens &Stream, Unit &Out, ProbePlan &Plan) {
  KnownKeys Known;
  for (const Flow::WholeDecision &Each : Code.WholeDecisions)
    DecisionPlanner(Each, Code, Found, Out, Plan, Known).plan(Stream);
}

} // namespace fep
