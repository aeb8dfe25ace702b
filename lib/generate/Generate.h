// The top of `fep generate`, which docs/generating.md describes for users. A
// program with a pool gets more lines for that pool (PoolGenerator.h), and a
// project gets a patch of its tests (patch/Amplify.h).

#ifndef FEP_GENERATE_GENERATE_H
#define FEP_GENERATE_GENERATE_H

#include "generate/search/Generation.h"

namespace fep {

/// Writes a pool, but only returns a patch. After Ctrl-C, this keeps what it
/// has found and returns. Fails with `OutOfTime` if the budget ends before the
/// search begins.
llvm::Expected<Generation> generate(GenerateRequest Request);

} // namespace fep

#endif
