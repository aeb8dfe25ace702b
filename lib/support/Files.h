// Reads and writes whole files and resolves paths, with errors that a user can
// act on.

#ifndef FEP_SUPPORT_FILES_H
#define FEP_SUPPORT_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace fep {

llvm::Expected<std::string> readFile(const std::string &Path);

/// Makes the file's folder if need be.
llvm::Error writeFile(const std::string &Path, llvm::StringRef Bytes);

/// Replaces the file \p Path by what \p Write prints. The replacement happens
/// only once all is written, so a failure leaves the old file whole. The file
/// keeps its mode, and a symbolic link to it stays a link. A device or a pipe
/// is written to directly.
llvm::Error
replaceFile(const std::string &Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// Fails unless \p Path is a regular file. \p What names the file's purpose in
/// the error message.
llvm::Error requireFile(const std::string &Path, llvm::StringRef What);

/// Returns \p Path made absolute and free of symbolic links, or "" if there is
/// no such file.
std::string realPath(const std::string &Path);

inline std::string currentFolder() { return realPath("."); }

} // namespace fep

#endif
