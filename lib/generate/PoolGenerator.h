// Writes tests for a program with a pool: searches for inputs that kill the
// living mutants, proves what resists equivalent, and writes a new pool.

#ifndef FEP_GENERATE_POOLGENERATOR_H
#define FEP_GENERATE_POOLGENERATOR_H

#include "generate/search/Generation.h"
#include "results/ScoredRun.h"

namespace fep {

/// Aims at the mutants \p Ids, and notes the result in the store.
llvm::Expected<Generation> generatePool(const GenerateRequest &Request,
                                        const ScoredRun &Stored,
                                        const std::set<std::string> &Ids);

} // namespace fep

#endif
