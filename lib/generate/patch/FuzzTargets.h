// Finds a project's files that define `LLVMFuzzerTestOneInput`, and gives each
// to a file of tests that can include it.

#ifndef FEP_GENERATE_PATCH_FUZZTARGETS_H
#define FEP_GENERATE_PATCH_FUZZTARGETS_H

#include "generate/scenario/FuzzTarget.h"
#include "project/Mirror.h"

namespace fep {

/// \p Files are those of the checkout \p Project. Names on standard error each
/// target that none of \p Hosts can include.
void hostFuzzTargets(llvm::MutableArrayRef<TestFile> Hosts,
                     const std::string &Project, const Listing &Files,
                     const llvm::StringSet<> &Library);

} // namespace fep

#endif
