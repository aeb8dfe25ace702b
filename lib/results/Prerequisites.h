// Checks that a run's results hold what a command needs. Each error says how to
// get results that do.

#ifndef FEP_RESULTS_PREREQUISITES_H
#define FEP_RESULTS_PREREQUISITES_H

#include "model/Criterion.h"
#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Fails if \p Run has only histories, as after `fep record`.
llvm::Error requireMutants(const Results &Run);
/// Fails if \p Run's histories were not recorded deeply enough for \p Wanted.
llvm::Error requireRecorded(const Results &Run, const Criterion &Wanted);
/// Like `requireRecorded`, but also fails if \p Run was imported from matrices
/// that have no component of the kinds that \p Wanted needs.
llvm::Error requireCoverage(const Results &Run, const Criterion &Wanted);
/// Fails unless \p Run has the data for each criterion or other goal that
/// \p Wanted names. Replaces each alias in \p Wanted with the criterion's name.
llvm::Error requireGoals(std::vector<std::string> &Wanted, const Results &Run);
/// Fails unless FEP can be estimated from \p Run: it needs mutants that belong
/// to statements, and tests that went on after the first kill. The error names
/// \p Option as what needs FEP.
llvm::Error requireExposure(const Results &Run, llvm::StringRef Option);

/// The names of the functions that have too many def-use pairs or du-paths to
/// be measured for \p Wanted. If \p Within is not empty, only those in it.
std::vector<std::string> notMeasured(const Program &Subject,
                                     const Criterion &Wanted,
                                     llvm::ArrayRef<ComponentRef> Within = {});
/// Says that \p Functions are too large to be measured for \p Wanted.
std::string limitText(const Criterion &Wanted,
                      llvm::ArrayRef<std::string> Functions);
/// Prints `limitText` as a warning, unless \p Functions is empty.
void warnOfLimit(const Criterion &Wanted,
                 llvm::ArrayRef<std::string> Functions);

} // namespace fep

#endif
