// The schema: a unit as preprocessed C that holds all of its mutants.
//
// Each construct is printed as below. The calls are the markers of
// contract/Markers.h, `p` is a probe's number and `s` is a site's.
//
//   a statement    { probe(p); if (visit(s)) ALTERNATIVES else STATEMENT }
//   its hooks      { start: if (visit(s)) PATCH; ...; if (visit(s)) ...; end: }
//   a choice site  (visit(s) ? ALTERNATIVES : EXPRESSION)
//   a value site   ({ int t = f(); visit(s, &x, t) ? result() : x + t; })
//   a condition    ((CONDITION) ? (RECORD, 1) : (RECORD, 0))
//   a case         if (0) { case 1: RECORD; }
//
// A function that is not expected to be called has only the probe of its entry.
// Wherever no mutant parts from the original, the original's own code runs.

#ifndef FEP_MUTATE_SCHEMA_SCHEMA_H
#define FEP_MUTATE_SCHEMA_SCHEMA_H

#include "mutate/schema/Placement.h"

namespace fep {

/// Returns the schema's text. \p Functions are in the order of their tokens.
/// The file \p TablesPath is to hold what `Tables::serialize` makes of \p
/// Built. Each of \p Edits replaces one token.
std::string printSchema(const Tokens &Stream,
                        const std::deque<FunctionSchema> &Functions,
                        llvm::ArrayRef<TokenEdit> Edits, const Tables &Built,
                        llvm::StringRef TablesPath, unsigned ProbeCount,
                        bool RunsMutants);

} // namespace fep

#endif
