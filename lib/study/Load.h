// Makes a specimen of a store's results, or of matrices.

#ifndef FEP_STUDY_LOAD_H
#define FEP_STUDY_LOAD_H

#include "analysis/adequacy/Infeasibles.h"
#include "store/Store.h"
#include "study/experiments/StudySubject.h"

namespace fep {

/// \p Counts is of all its tests, and the run has \p Criterion.
llvm::Expected<StudySubject> studySubjectOf(StoreReader &Store,
                                            const Tally &Counts,
                                            const Infeasibles &Excluded,
                                            llvm::StringRef Criterion);

/// Leaves out the requirements of functions that have no mutants.
void keepMutatedFunctions(StudySubject &Of, const Program &Subject,
                          const Infeasibles &Excluded,
                          llvm::StringRef Criterion);

/// The columns of \p Coverage are the requirements. \p Faults may be "".
llvm::Expected<StudySubject> studySubjectOf(const std::string &Coverage,
                                            const std::string &Faults);

} // namespace fep

#endif
