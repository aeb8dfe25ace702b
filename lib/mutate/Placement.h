// Decides where in a function's schema each mutant goes: in a row that the
// runtime evaluates, or in compiled code behind a guard.

#ifndef FEP_MUTATE_PLACEMENT_H
#define FEP_MUTATE_PLACEMENT_H

#include "mutate/Components.h"
#include "mutate/Tables.h"

namespace fep {

/// The sites at one node, which is a statement or the root of a region.
struct Guards {
  /// Picks one of `Alternatives`, from 1, or traps.
  std::optional<unsigned> ChoiceSite;
  /// Each is C that takes the node's place.
  std::vector<std::string> Alternatives;

  std::optional<unsigned> ValueSite;
  std::vector<TreeBuilder::Operand> Operands;
};

/// All that a function's schema is printed from.
struct FunctionSchema {
  FunctionSchema(std::unique_ptr<Function> Read, const Tokens &Stream,
                 Unit &Out, unsigned &ProbeCount)
      : F(std::move(Read)), Parts(*F, Stream, Out, ProbeCount), Division(*F),
        Sites(F->Nodes.size()) {}

  std::unique_ptr<Function> F;
  Components Parts;
  Regions Division;
  unsigned Gate = 0;
  /// For each node.
  std::vector<Guards> Sites;
};

class Placement {
public:
  Placement(FunctionSchema &Schema, const Tokens &Stream);

  /// Finds a place for \p M, which is mutant \p Index of its unit. Fails if it
  /// would need a copy of what cannot be copied.
  bool add(const Mutation &M, unsigned Index);

  /// Writes the sites and rows.
  void finish(Tables &Out, Unit &Description);

private:
  struct Entry {
    Change Row;
    unsigned Mutant;
    unsigned Anchor;
    /// An alternative's text.
    std::string Code;
  };

  const Node &guardedNode(const Change &C) const;
  bool addRow(const Change &C, unsigned Index);

  FunctionSchema &Schema;
  const Tokens &Stream;
  /// For each node.
  std::vector<std::vector<Entry>> Choices, Rows;
};

} // namespace fep

#endif
