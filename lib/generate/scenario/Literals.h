// Finds the literals of a step that may be given other values.

#ifndef FEP_GENERATE_SCENARIO_LITERALS_H
#define FEP_GENERATE_SCENARIO_LITERALS_H

#include "generate/scenario/Scenario.h"
#include "generate/scenario/TestSyntax.h"

namespace fep {

/// A local variable that has a value.
struct Visible {
  clang::QualType Type;
  Substitute Use;
};

/// The text of \p Span, which holds the nodes \p Roots. Their literals are
/// added to \p Into, for its next step.
///
/// Indices, formats, and the arguments of the system's functions stay as they
/// are, since another value would mostly make the test itself wrong.
Code codeOf(const WrittenSpan &Span, llvm::ArrayRef<const clang::Stmt *> Roots,
            llvm::ArrayRef<Visible> Variables, const TestSyntax &Syntax,
            Scenario &Into);

} // namespace fep

#endif
