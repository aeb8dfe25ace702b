// Decides where in a function's schema each mutant goes: in a variant that the
// runtime evaluates, or in compiled code behind a guard.

#ifndef FEP_MUTATE_SCHEMA_PLACEMENT_H
#define FEP_MUTATE_SCHEMA_PLACEMENT_H

#include "mutate/coverage/Probing.h"
#include "mutate/schema/Tables.h"

namespace fep {

/// A site that picks one of its alternatives, from 1, or traps.
struct ChoiceSite {
  std::optional<unsigned> Site;
  /// As C.
  std::vector<std::string> Alternatives;
};

inline constexpr size_t HookCount = 3;

/// The sites at one node, which is a statement or the root of a region.
struct Guards {
  const ChoiceSite &at(Hook Where) const {
    return Choices[static_cast<size_t>(Where)];
  }

  std::array<ChoiceSite, HookCount> Choices;
  /// A patch jumps to the statement's start or end.
  bool IsTarget = false;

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
  SpotCode Recording;
  Regions Division;
  unsigned Gate = 0;
  /// For each node.
  std::vector<Guards> Sites;
};

class Placement {
public:
  Placement(FunctionSchema &Schema, const Tokens &Stream);

  /// Finds a place for \p M, which is mutant \p Index of its unit. Fails if it
  /// would need a copy of what cannot be copied, or lose a definition.
  bool add(const Mutation &M, unsigned Index);

  /// `add` would not fail, even if \p M had to be compiled.
  bool surelyFits(const Mutation &M) const;

  /// Writes the sites and variants.
  void finish(Tables &Out, Unit &Description);

private:
  struct Entry {
    Change Variant;
    unsigned Mutant;
    unsigned Anchor;
    /// An alternative's text.
    std::string Code;
  };

  const Node &guardedNode(const Change &C) const;
  bool losesDefinition(const Mutation &M) const;
  bool addVariant(const Change &C, unsigned Index);
  void addChoice(const Node &N, Hook Where, Entry New);
  void addPatches(const meaning::Patches &Patches, unsigned Index);

  FunctionSchema &Schema;
  const Tokens &Stream;
  /// The brace of each enumeration or tag that is defined, and its block.
  std::vector<std::pair<unsigned, TokenRange>> Definitions;
  /// For each node.
  std::vector<std::array<std::vector<Entry>, HookCount>> Choices;
  std::vector<std::vector<Entry>> Variants;
};

} // namespace fep

#endif
