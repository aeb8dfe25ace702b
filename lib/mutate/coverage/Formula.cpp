#include "mutate/coverage/Formula.h"

#include "llvm/ADT/STLExtras.h"

namespace fep {

Formula Formula::condition(unsigned Label) {
  Formula Made;
  Made.Leaves = {{Label, {{{std::nullopt, false}, {std::nullopt, true}}}}};
  return Made;
}

Formula Formula::constant(bool Value) {
  Formula Made;
  Made.Constant = Value;
  return Made;
}

Formula Formula::unknown() {
  Formula Made;
  Made.IsKnown = false;
  return Made;
}

Formula Formula::negated() && {
  if (Constant)
    Constant = !*Constant;
  for (Leaf &Each : Leaves)
    for (Edge &Out : Each.Edges)
      Out.Outcome = !Out.Outcome;
  return std::move(*this);
}

Formula Formula::both(Formula Left, Formula Right) {
  if (Left.Constant)
    return *Left.Constant ? Right : Left;
  if (Right.Constant)
    return *Right.Constant ? Left : Right;
  const unsigned Start = Left.Leaves.size();
  if (!Left.IsKnown || !Right.IsKnown ||
      Start + Right.Leaves.size() > MaxConditions)
    return unknown();
  for (Leaf &Each : Left.Leaves)
    for (Edge &Out : Each.Edges)
      if (!Out.Next && Out.Outcome)
        Out.Next = Start;
  const ConditionSet AllOfLeft = ~(~ConditionSet() << Start);
  for (Leaf &Each : Right.Leaves) {
    for (Edge &Out : Each.Edges) {
      Out.Masks <<= Start;
      if (Out.Next)
        *Out.Next += Start;
      else if (!Out.Outcome)
        Out.Masks |= AllOfLeft;
    }
    Left.Leaves.push_back(Each);
  }
  return Left;
}

Formula Formula::either(Formula Left, Formula Right) {
  return both(std::move(Left).negated(), std::move(Right).negated()).negated();
}

Formula::Way Formula::extended(Way Start, unsigned Position, bool Value) const {
  Start.Values[Position] = Value ? 'T' : 'F';
  Start.Unmasked &= ~Leaves[Position].Edges[Value].Masks;
  Start.Unmasked.set(Position);
  return Start;
}

std::optional<Formula::Ways> Formula::ways(size_t Most) const {
  Ways Found = {decltype(Ways::Arriving)(Leaves.size()),
                decltype(Ways::Offsets)(Leaves.size())};
  if (Leaves.empty())
    return Found;
  Found.Arriving.front() = {{std::string(Leaves.size(), '-')}};
  // Each way that arrives at a condition parts in two there.
  size_t Evaluations = 1;
  for (const auto &[Position, Each] : llvm::enumerate(Leaves)) {
    if ((Evaluations += Found.Arriving[Position].size()) > Most)
      return std::nullopt;
    for (const bool Value : {false, true})
      if (const std::optional<unsigned> Next = Each.Edges[Value].Next) {
        Found.Offsets[Position][Value] = Found.Arriving[*Next].size();
        for (const Way &Start : Found.Arriving[Position])
          Found.Arriving[*Next].push_back(extended(Start, Position, Value));
      }
  }
  return Found;
}

} // namespace fep
