// The four kinds of fault that Offutt and Tewary seed, at each statement where
// they fit. Each changes more than a mutant does, or changes it otherwise.

#ifndef FEP_SEEDING_SLIPS_H
#define FEP_SEEDING_SLIPS_H

#include "generate/search/Variation.h"
#include "model/Program.h"

namespace fep {

inline constexpr std::array SlipKinds = {"variables", "operators",
                                         "parentheses", "deletion"};

/// Each has its kind as its operator, and has an owner. Some may not compile.
/// Code in a header or in a macro's body gets none.
std::vector<Mutant> findSlips(const Program &Subject, Dice &Random);

} // namespace fep

#endif
