// Pool files: one test a line, as the arguments of the program under test.
//
// A line means what it would to a POSIX shell, except that nothing is expanded:
// `$`, `*`, `~` and backquotes stand for themselves. Of the shell's operators
// only `< FILE` is known. Bytes pass through as they are, in any encoding.

#ifndef FEP_PROJECT_POOL_H
#define FEP_PROJECT_POOL_H

#include "model/Test.h"
#include "llvm/Support/Error.h"

namespace fep {

/// The limits on a pool. A file beyond them is most likely a program's input
/// that was given by mistake, and its tests would not fit in memory.
inline constexpr size_t MostPoolTests = 1'000'000;
inline constexpr size_t MostPoolArguments = 10'000'000;
inline constexpr size_t MostPoolMegabytes = 128;

/// Reads the tests in the pool at \p Path. A pool with no test is an error, and
/// so is one beyond the limits.
llvm::Expected<std::vector<Test>> readPool(llvm::StringRef Path);

/// Like `readPool`, for a pool's \p Text. \p Path is only for messages.
llvm::Expected<std::vector<Test>> parsePool(llvm::StringRef Text,
                                            llvm::StringRef Path);

} // namespace fep

#endif
