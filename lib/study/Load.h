// Makes a study's subject from a store's results, or from matrices in files.

#ifndef FEP_STUDY_LOAD_H
#define FEP_STUDY_LOAD_H

#include "analysis/adequacy/Infeasibles.h"
#include "store/Store.h"
#include "study/experiments/StudySubject.h"

namespace fep {

/// \p Counts must be a tally of all of the store's tests, and the run must have
/// data for \p Criterion.
llvm::Expected<StudySubject> studySubjectOf(StoreReader &Store,
                                            const Tally &Counts,
                                            const Infeasibles &Excluded,
                                            llvm::StringRef Criterion);

/// Leaves out the requirements of functions that have no mutants.
void keepMutatedFunctions(StudySubject &Of, const Program &Subject,
                          const Infeasibles &Excluded,
                          llvm::StringRef Criterion);

/// \p Coverage and \p Faults are the files of two matrices. The columns of \p
/// Coverage are the requirements. \p Faults may be "".
llvm::Expected<StudySubject> studySubjectOf(const std::string &Coverage,
                                            const std::string &Faults);

} // namespace fep

#endif
