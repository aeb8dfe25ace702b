// A Boolean expression as C evaluates it: a graph of conditions, in which each
// value of a condition leads to a later condition or to the outcome.
//
// It also knows what MC/DC's masking form needs (Whalen, Heimdahl and De Silva,
// 2013). When the right operand of `&&` turns out false, or that of `||` true,
// the left operand no longer matters: its conditions are *masked*.

#ifndef FEP_MUTATE_COVERAGE_FORMULA_H
#define FEP_MUTATE_COVERAGE_FORMULA_H

#include "model/Component.h"
#include <bitset>

namespace fep {

class Formula {
public:
  /// A bit for each condition, by its position.
  using ConditionSet = std::bitset<MaxConditions>;

  struct Edge {
    /// The position of the condition that is evaluated next, if any.
    std::optional<unsigned> Next;
    /// The formula's value, if there is no next condition.
    bool Outcome = false;
    ConditionSet Masks = {};
  };
  struct Leaf {
    /// The caller's own number for the condition.
    unsigned Label = 0;
    /// By the condition's value.
    std::array<Edge, 2> Edges;
  };

  /// The start of an evaluation, or all of it.
  struct Way {
    /// `T`, `F` or `-` for each condition.
    std::string Values;
    ConditionSet Unmasked = {};
  };
  /// The ways that arrive at each condition. An edge's ways stand together
  /// among those of its target, in their order.
  struct Ways {
    std::vector<std::vector<Way>> Arriving;
    /// For each edge that leads to a condition, where its ways start there.
    std::vector<std::array<size_t, 2>> Offsets;
  };

  static Formula condition(unsigned Label);
  static Formula constant(bool Value);
  /// Stands for an operand that cannot be probed.
  static Formula unknown();
  /// A condition that a constant makes irrelevant is no part of the result.
  static Formula both(Formula Left, Formula Right);
  static Formula either(Formula Left, Formula Right);
  Formula negated() &&;

  /// False if an operand is unknown, or there are over `MaxConditions`.
  bool isKnown() const { return IsKnown; }
  /// In the order of evaluation. Empty if the formula is constant or unknown.
  const std::vector<Leaf> &conditions() const { return Leaves; }

  /// \p Start, extended by \p Value for the condition at \p Position.
  Way extended(Way Start, unsigned Position, bool Value) const;
  /// Nothing if there are more than \p Most whole evaluations.
  std::optional<Ways> ways(size_t Most) const;

private:
  std::vector<Leaf> Leaves;
  std::optional<bool> Constant;
  bool IsKnown = true;
};

} // namespace fep

#endif
