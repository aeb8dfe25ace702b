// Whole files and paths, with errors that a user can act on.

#ifndef FEP_SUPPORT_FILES_H
#define FEP_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include <string>

namespace fep {

llvm::Expected<std::string> readFile(const std::string &Path);

/// Makes the file's folder if need be.
llvm::Error writeFile(const std::string &Path, llvm::StringRef Bytes);

/// Fails unless \p Path is a file. \p What says what the user meant it to be.
llvm::Error requireFile(const std::string &Path, llvm::StringRef What);

/// Absolute and free of symbolic links, or empty if there is no such file.
std::string realPath(const std::string &Path);

inline std::string currentFolder() { return realPath("."); }

} // namespace fep

#endif
