// Compares an earlier run's inputs with the current ones, and tells which of
// each test's cells the changes make stale.

#ifndef FEP_REUSE_CHANGES_H
#define FEP_REUSE_CHANGES_H

#include "model/Results.h"
#include "reuse/CurrentInputs.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

/// Why a cell must be run again.
struct Cause {
  Rerun Why;
  /// The name of the function, file or variable that changed, or "".
  std::string What = {};
};

/// How two builds of a program or a library differ.
struct CodeChange {
  /// If set, names a change that any code may depend on, such as the flags or a
  /// global variable.
  std::optional<std::string> Whole;
  /// The names of the functions and of the `UnitDigests::Values` that differ.
  llvm::StringSet<> Functions, Values;
};

CodeChange compareCode(const Image &Then, const Image &Now);

/// The changes that make some of one test's cells stale.
struct TestChange {
  /// If set, all of the test's cells are stale, for this cause.
  std::optional<Cause> All;
  /// By a function's track, the cause for which the cells of that function's
  /// mutants are stale.
  std::map<uint16_t, Cause> ByHome = {};
  /// Every file that the test reads is the same, byte for byte.
  bool HasSameFiles = true;
};

class Changes {
public:
  Changes(const Results &Earlier, CurrentInputs &Current);

  /// If set, no cell of the earlier run is good, for this cause.
  const std::optional<Cause> &ofAll() const { return All; }
  const Basis &earlierBasis() const { return Then; }
  /// The changes that bear on \p T, whose footprint in the earlier run is
  /// \p Print.
  TestChange of(const Test &T, const Footprint &Print);
  /// The changes of code in all programs and libraries together.
  const CodeChange &ofCode() const { return AllCode; }

private:
  /// How the program at \p Path has changed. Null unless both of its builds are
  /// known.
  const CodeChange *codeOf(const std::string &Path) const;
  std::optional<Cause> ofVariables(const Test &T, const Footprint &Print);

  CurrentInputs &Current;
  Basis Then;
  std::optional<Cause> All;
  std::map<std::string, CodeChange> Code;
  CodeChange AllCode;
};

} // namespace fep

#endif
