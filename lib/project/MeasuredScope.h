// Which files of a checkout hold the code that is measured.

#ifndef FEP_PROJECT_MEASUREDSCOPE_H
#define FEP_PROJECT_MEASUREDSCOPE_H

#include "model/Provenance.h"
#include "project/Config.h"
#include "project/Mirror.h"

namespace fep {

/// \p Path is relative to the checkout.
bool isTestCode(const std::string &Path, const Config &Settings);
/// It says how the project or its tests are built.
bool isBuildFile(const std::string &Path);

/// All paths are relative to the checkout, and sorted.
struct MeasuredScope {
  MeasuredScope() = default;
  MeasuredScope(const std::string &Checkout, const Listing &Files,
                const Config &Settings);

  /// Writes the lists of `Choice::Measured`, for a copy in \p Sources.
  llvm::Error write(const std::string &List, const std::string &Sources) const;

  std::set<std::string> Measured;
  /// Test code, and those of `LeftOut`. Files that git ignores are in neither
  /// list, since the build makes them again.
  std::set<std::string> Others;
  /// Code that is no test code, and is not measured either.
  std::vector<UnmeasuredFile> LeftOut;
  /// The C files of test code, or the folders that have only such.
  std::vector<std::string> TestCode;
};

} // namespace fep

#endif
