// Writes tests for a library by *amplifying* its own: it adds assertions to its
// cases, and copies of its cases with other literals.
//
// The steps are:
// - read the cases as scenarios (generate/scenario);
// - build the test programs so that they play takes of those, once with mutants
//   and once with sanitizers (MeasuredCopy.h, PlainCopy.h, Stage.h);
// - search for takes that kill, and trim them (TakeSearch.h);
// - write them as C, and keep those that are sound (Draft.h, Vetting.h);
// - measure the project with the result, as `fep run` would. Only those kills
//   count.

#ifndef FEP_GENERATE_PATCH_AMPLIFY_H
#define FEP_GENERATE_PATCH_AMPLIFY_H

#include "generate/search/Generation.h"
#include "run/Request.h"

namespace fep {

/// Aims at the mutants \p Ids of the project's run \p Stored. \p Again asks for
/// that run once more. Fails with `OutOfTime` if the builds leave no time for a
/// search.
llvm::Expected<Generation> amplify(const GenerateRequest &Request,
                                   const Results &Stored, MeasureRequest Again,
                                   const std::set<std::string> &Ids);

} // namespace fep

#endif
