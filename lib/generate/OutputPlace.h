// Keeps `fep generate` from replacing anything that it has not written itself.

#ifndef FEP_GENERATE_OUTPUTPLACE_H
#define FEP_GENERATE_OUTPUTPLACE_H

#include "llvm/Support/Error.h"

namespace fep {

/// The start of each patch. git and patch pass over such text.
inline constexpr const char *PatchHeading = "Written by fep generate.";

/// Writes a line with \p Heading and the digest of \p Body, and then \p Body.
llvm::Error writeOutput(const std::string &Path, llvm::StringRef Heading,
                        llvm::StringRef Body);

/// Fails if \p Path holds anything but what `writeOutput` wrote with \p
/// Heading, or if it cannot be written. Changes nothing.
llvm::Error checkOutputPlace(const std::string &Path, llvm::StringRef Heading);

} // namespace fep

#endif
