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

/// The tests in the file at \p Path, of which there is at least one.
llvm::Expected<std::vector<Test>> readPool(llvm::StringRef Path);

/// The same for a file's \p Text. \p Path is only for messages.
llvm::Expected<std::vector<Test>> parsePool(llvm::StringRef Text,
                                            llvm::StringRef Path);

} // namespace fep

#endif
