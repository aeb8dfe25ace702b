// Decides where in a function's schema each mutant goes: in a table that the
// runtime evaluates, or in compiled code behind a guard.

#ifndef FEP_MUTATE_SCHEMA_PLACEMENT_H
#define FEP_MUTATE_SCHEMA_PLACEMENT_H

#include "mutate/coverage/Probing.h"
#include "mutate/schema/Tables.h"

namespace fep {

/// The mutants that act only for one call have a site of their own at each
/// place.
struct GatedSite {
  unsigned Site;
  /// The number of that call, or 0 for the site of all other mutants.
  unsigned Call = 0;
  /// For a call, the probe that says that control has come here for it.
  unsigned Probe = 0;
  std::vector<TreeBuilder::Operand> Operands = {};
};

/// The sites at one place whose variants are compiled. Each variant picks one
/// of the alternatives, which are numbered from 1, or traps.
struct ChoiceSite {
  std::vector<GatedSite> Sites;
  /// The C code of each alternative.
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

  std::vector<GatedSite> ValueSites;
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
  /// Null unless mutants are tied to calls.
  const CallSites *Calls = nullptr;
  unsigned Latch = 0;
  /// The function is not expected to be called. It is printed as it was
  /// written, with only the probe of its entry.
  bool IsUncalled = false;
  /// The sites of each node, by its index.
  std::vector<Guards> Sites;
};

class Placement {
public:
  Placement(FunctionSchema &Schema, const Tokens &Stream);

  /// Finds a place for \p M, which is mutant \p Index of its unit. Returns
  /// false if that would need a copy of code that cannot be copied, or if \p M
  /// removes a type's definition that later code may use.
  bool add(const Mutation &M, unsigned Index);

  /// Whether `add` is sure to succeed, even if \p M has to be compiled.
  bool surelyFits(const Mutation &M) const;

  /// Writes the sites and variants. Numbers new probes from \p ProbeCount.
  void finish(Tables &Out, Unit &Description, unsigned &ProbeCount);

private:
  struct Entry {
    Change Variant;
    unsigned Mutant;
    unsigned Anchor;
    /// An alternative's text.
    std::string Code;
    /// As in `GatedSite`.
    unsigned Call = 0;
  };

  const Node &guardedNode(const Change &C) const;
  bool losesDefinition(const Mutation &M) const;
  bool addVariant(const Change &C, unsigned Index);
  void addChoice(const Node &N, Hook Where, Entry New);
  void addPatches(const meaning::Patches &Patches, unsigned Index);

  FunctionSchema &Schema;
  const Tokens &Stream;
  /// The call of the mutant that is being added.
  unsigned Call = 0;

  /// For each enumeration or tag that the function defines: the token of its
  /// opening brace, and the block in which it is visible.
  std::vector<std::pair<unsigned, TokenRange>> Definitions;
  /// The entries of each node, by its index: `Choices` has the compiled ones
  /// for each hook, and `Variants` those that the runtime evaluates.
  std::vector<std::array<std::vector<Entry>, HookCount>> Choices;
  std::vector<std::vector<Entry>> Variants;
};

} // namespace fep

#endif
