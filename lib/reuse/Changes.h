// What has changed since an earlier run, for each of its tests.

#ifndef FEP_REUSE_CHANGES_H
#define FEP_REUSE_CHANGES_H

#include "model/Results.h"
#include "reuse/CurrentInputs.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

struct Cause {
  Rerun Why;
  /// The function, file or variable, if it has a name.
  std::string What = {};
};

/// How two builds of a program or a library differ.
struct CodeChange {
  /// What has changed that any code may depend on, if anything has.
  std::optional<std::string> Whole;
  llvm::StringSet<> Functions, Values;
};

CodeChange compareCode(const Image &Then, const Image &Now);

/// What bears on one test's cells.
struct TestChange {
  /// On all of them.
  std::optional<Cause> All;
  /// On those of the mutants of a function, by its track.
  std::map<uint16_t, Cause> ByHome = {};
  /// No file that it reads differs by a byte.
  bool HasSameFiles = true;
};

class Changes {
public:
  Changes(const Results &Earlier, CurrentInputs &Now);

  /// Why nothing of that run is good, if so.
  const std::optional<Cause> &ofAll() const { return All; }
  const Basis &earlierBasis() const { return Then; }
  TestChange of(const Test &T, const Footprint &Print);
  /// Over all programs and libraries.
  const CodeChange &ofCode() const { return AllCode; }

private:
  /// Null unless both builds are known.
  const CodeChange *codeOf(const std::string &Path) const;
  std::optional<Cause> ofVariables(const Test &T, const Footprint &Print);

  CurrentInputs &Now;
  Basis Then;
  std::optional<Cause> All;
  std::map<std::string, CodeChange> Code;
  CodeChange AllCode;
};

} // namespace fep

#endif
