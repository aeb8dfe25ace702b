// The tests that a change may affect. When unsure, that is all of them.

#ifndef FEP_CHANGE_TOUCHED_H
#define FEP_CHANGE_TOUCHED_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

enum class Reach : uint8_t {
  Narrow,
  /// It could not be narrowed down.
  All,
  /// It is taken for documentation.
  Prose,
};

/// One thing that changed, and the tests that it bears on.
struct Touch {
  /// A file, or `file:function`.
  std::string What;
  llvm::BitVector Tests;
  Reach How = Reach::Narrow;
};

/// Compares the files of the git checkout in the current folder with
/// \p Revision, and with those of \p Run, which may be of any age. Files
/// that match one of \p Ignored bear on no test.
llvm::Expected<std::vector<Touch>>
touchedSince(const std::string &Revision, const Results &Run,
             llvm::ArrayRef<std::string> Ignored);

} // namespace fep

#endif
