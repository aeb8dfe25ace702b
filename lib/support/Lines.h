// Reads the text files that users hand us, a line at a time.

#ifndef FEP_SUPPORT_LINES_H
#define FEP_SUPPORT_LINES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Where in a file something was read.
struct FileLine {
  llvm::StringRef Path;
  /// The line's number, from 1. It is 0 if the file is not made of lines.
  size_t Number = 0;

  /// `path:number`.
  std::string text() const;
  /// Makes a bad-input error that reads `path:number: cause`.
  llvm::Error error(const std::string &Cause, std::string Remedy) const;
};

/// Whether \p Line is a marker that git leaves at a merge conflict.
bool isConflictMarker(llvm::StringRef Line);

/// Returns \p Path without its suffix `.xz`, `.gz` or `.zst`, if it has one.
llvm::StringRef withoutCompression(llvm::StringRef Path);

/// Calls \p Visit on each line of the file \p Path, without the line end or a
/// byte-order mark. The file may be compressed with xz, gzip or zstd.
llvm::Error
forEachLine(const std::string &Path,
            llvm::function_ref<llvm::Error(FileLine, llvm::StringRef)> Visit);

} // namespace fep

#endif
