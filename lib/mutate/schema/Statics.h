// The sites of the operator `dsa`: the numbers in a static variable's
// initializer.
//
// No code runs at an initializer. So the pass gives the variable one site,
// which is visited when the unit is loaded. Each variant of that site stores a
// changed number into the variable.

#ifndef FEP_MUTATE_SCHEMA_STATICS_H
#define FEP_MUTATE_SCHEMA_STATICS_H

#include "mutate/schema/Tables.h"
#include "mutate/syntax/Constants.h"
#include "mutate/syntax/StaticUses.h"

namespace fep {

struct StaticMutation {
  TokenRange Range;
  /// The number's position among those of the initializer.
  unsigned Position;
  /// The number's offset in the variable, in bytes.
  uint32_t Offset;
  fep_type Type;
  Constant New;
};

struct StaticSink {
  /// Receives each mutant, and returns whether to go on making them.
  llvm::function_ref<bool(StaticMutation &&)> Add;
  llvm::function_ref<void(unsigned Token, std::string Reason)> Skip;
};

void mutateStatic(const clang::VarDecl &Variable, const StaticUses &Uses,
                  const Tokens &Stream, const StaticSink &Sink);

/// Starts the site of \p Variable. Returns the edits of single tokens that make
/// the schema visit it and set \p Probe.
std::vector<TokenEdit> addStaticSite(const clang::VarDecl &Variable,
                                     const StaticUses &Uses,
                                     const Tokens &Stream, unsigned Probe,
                                     Tables &Out);

void addStaticVariant(const StaticMutation &M, Tables &Out);

} // namespace fep

#endif
