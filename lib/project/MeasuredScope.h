// Which files of a checkout hold the code that is measured.

#ifndef FEP_PROJECT_MEASUREDSCOPE_H
#define FEP_PROJECT_MEASUREDSCOPE_H

#include "model/Provenance.h"
#include "project/Config.h"
#include "project/Mirror.h"

namespace fep {

/// Whether the file at \p Path, relative to the checkout, matches `test-files`.
bool isTestCode(const std::string &Path, const Config &Settings);
/// Whether \p Path is named as the rules of a build system are.
bool hasNameOfRules(const std::string &Path);
/// Whether the file at \p Path says how the project or its tests are built, as
/// such rules do, and the scripts that configure a build or drive its tests.
bool isBuildFile(const std::string &Path);

/// All paths are relative to the checkout, and sorted.
struct MeasuredScope {
  MeasuredScope() = default;
  MeasuredScope(const std::string &Checkout, const Listing &Files,
                const Config &Settings);

  /// Writes the files from which the compiler learns what to measure. \p List
  /// is the path that `Choice::Measured` names. The paths in them are those of
  /// the copy in \p Sources.
  llvm::Error write(const std::string &List, const std::string &Sources) const;

  std::set<std::string> Measured;
  /// The files of test code, and the files of `LeftOut`. A file that git
  /// ignores is neither here nor in `Measured`, since the build makes it again.
  std::set<std::string> Others;
  /// The source files that are not test code and yet are not measured, each
  /// with the reason.
  std::vector<UnmeasuredFile> LeftOut;
  /// The C files of test code, for a message. A folder stands for its files if
  /// it is all test code.
  std::vector<std::string> TestCode;
};

} // namespace fep

#endif
