// Measures of how complex each statement's place in the program is, which Chen
// proposes to hold against its FEP.

#ifndef FEP_STUDY_TRAITS_H
#define FEP_STUDY_TRAITS_H

#include "study/experiments/StudySubject.h"

namespace fep {

/// The distances are estimates. Calls and globals are followed by their names,
/// and pointers not at all.
std::vector<StatementTraits> traitsOf(const Program &Subject);

} // namespace fep

#endif
