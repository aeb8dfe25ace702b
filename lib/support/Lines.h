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
  /// 0 where a file has no lines to speak of.
  size_t Number = 0;

  /// `path:number`.
  std::string text() const;
  /// Bad input, as `path:number: cause`.
  llvm::Error error(const std::string &Cause, std::string Remedy) const;
};

/// It is one that git leaves where it cannot merge.
bool isConflictMarker(llvm::StringRef Line);

/// \p Path without a last `.xz`, `.gz` or `.zst`.
llvm::StringRef withoutCompression(llvm::StringRef Path);

/// Visits each line of \p Path, which may be compressed with xz, gzip or zstd,
/// without its line end or a byte-order mark.
llvm::Error
forEachLine(const std::string &Path,
            llvm::function_ref<llvm::Error(FileLine, llvm::StringRef)> Visit);

} // namespace fep

#endif
