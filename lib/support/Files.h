// Whole files and paths, with errors that a user can act on.

#ifndef FEP_SUPPORT_FILES_H
#define FEP_SUPPORT_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace fep {

llvm::Expected<std::string> readFile(const std::string &Path);

/// Makes the file's folder if need be.
llvm::Error writeFile(const std::string &Path, llvm::StringRef Bytes);

/// Puts what \p Write prints in the place of \p Path once all is written, so
/// that a failure leaves the old file whole. Its mode stays, and so does a
/// symbolic link to it. A device or a pipe is written to as it is.
llvm::Error
replaceFile(const std::string &Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// Fails unless \p Path is a file. \p What says what the user meant it to be.
llvm::Error requireFile(const std::string &Path, llvm::StringRef What);

/// Absolute and free of symbolic links, or empty if there is no such file.
std::string realPath(const std::string &Path);

inline std::string currentFolder() { return realPath("."); }

} // namespace fep

#endif
