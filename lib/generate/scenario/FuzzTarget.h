// Gives a file of tests a scenario that feeds one string to the project's own
// `LLVMFuzzerTestOneInput`.
//
// Such a function checks nothing. So the file includes its source, with each of
// its calls of the library redirected to a wrapper that adds the result to a
// digest. A new case then asserts the digest of one input.

#ifndef FEP_GENERATE_SCENARIO_FUZZTARGET_H
#define FEP_GENERATE_SCENARIO_FUZZTARGET_H

#include "generate/scenario/Scenario.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

inline constexpr const char *FuzzFunction = "LLVMFuzzerTestOneInput";

/// Adds a scenario for each of \p Seeds to \p Host, if that has a case to model
/// them on, and can include the file \p Target. Returns whether it has done so.
/// \p Target is relative to the project.
bool hostFuzzTarget(TestFile &Host, const std::string &Target,
                    llvm::ArrayRef<std::string> Seeds,
                    const llvm::StringSet<> &Library);

} // namespace fep

#endif
