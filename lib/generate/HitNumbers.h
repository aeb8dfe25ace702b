// Adds tests until each statement, or other requirement, has its number of
// them.

#ifndef FEP_GENERATE_HITNUMBERS_H
#define FEP_GENERATE_HITNUMBERS_H

#include "generate/Generate.h"
#include "generate/Polish.h"
#include "generate/search/Corpus.h"
#include "results/ScoredRun.h"

namespace fep {

/// How many more tests must cover each component.
using Shortfalls = std::map<ComponentRef, uint64_t>;

/// What the tests of \p Stored leave short at the confidence of \p Request,
/// within its places. The indices are those of \p Subject.
Shortfalls shortfallsOf(const GenerateRequest &Request, const ScoredRun &Stored,
                        const Program &Subject);

/// The same for its criterion and its number of hits.
Shortfalls hitsLacking(const GenerateRequest &Request, const ScoredRun &Stored,
                       const Program &Subject);

/// Adds to \p Tests, and lowers \p Lacks by all of them. No new test has the
/// input of another, or one of \p Taken. Ends early at the deadline of the
/// workers, or when many inputs in a row have not helped.
llvm::Error meetHitNumbers(std::vector<ProvenTest> &Tests, Shortfalls &Lacks,
                           std::set<Input> Taken, const Corpus &Learnt,
                           const PolishTools &With, uint64_t Seed);

} // namespace fep

#endif
