// Makes an input smaller and plainer, for as long as it keeps some property.
//
// Each try costs far less in a batch than alone. So a pass first tries each of
// its cuts by itself, and then more and more of the good ones together.

#ifndef FEP_GENERATE_SEARCH_SHRINK_H
#define FEP_GENERATE_SEARCH_SHRINK_H

#include "generate/search/Input.h"

namespace fep {

/// Returns a bit for each input, set if it has the property.
using PropertyTest =
    llvm::function_ref<llvm::Expected<llvm::BitVector>(llvm::ArrayRef<Input>)>;

/// Returns \p Start, and then ever smaller inputs that have the property. A
/// pass tries at most \p MostCuts cuts.
llvm::Expected<std::vector<Input>> shrink(const Input &Start,
                                          PropertyTest Holds, size_t MostCuts);

} // namespace fep

#endif
