// Writes a pool from a specification or a profile. It needs no run.

#ifndef FEP_GENERATE_DESCRIBEDPOOL_H
#define FEP_GENERATE_DESCRIBEDPOOL_H

#include "generate/described/Frames.h"
#include "generate/described/Profile.h"

namespace fep {

/// As in `3.0.1.`
std::string keyText(const tsl::TestFrame &Of);

/// Both write the pool \p Path, whose tests are to run in its own folder.
llvm::Error writePool(const std::string &Path, const tsl::Specification &Of,
                      llvm::ArrayRef<tsl::TestFrame> Frames);
llvm::Error writePool(const std::string &Path, llvm::ArrayRef<DrawnTest> Tests);

} // namespace fep

#endif
