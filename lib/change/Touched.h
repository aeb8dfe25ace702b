// Finds the tests that a change may affect. Where it is unsure, it takes all of
// them.

#ifndef FEP_CHANGE_TOUCHED_H
#define FEP_CHANGE_TOUCHED_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// How well the tests that a change bears on are known.
enum class Reach : uint8_t {
  Narrow,
  /// The change could not be narrowed down, so it bears on all tests.
  All,
  /// The file is taken for documentation.
  Prose,
};

/// One thing that changed, and the tests that it bears on.
struct Touch {
  /// A file, or `file:function`.
  std::string What;
  llvm::BitVector Tests;
  Reach How = Reach::Narrow;
};

/// Lists what has changed in the git checkout in the current folder, with the
/// tests of \p Run that each change bears on. The files are compared both with
/// \p Revision and with their texts in \p Run, which may be of any age. Files
/// that match a pattern of \p Ignored bear on no test.
llvm::Expected<std::vector<Touch>>
touchedSince(const std::string &Revision, const Results &Run,
             llvm::ArrayRef<std::string> Ignored);

} // namespace fep

#endif
