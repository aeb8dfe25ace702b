// Builds faulty versions stand-alone, and runs every test on each. A test
// reveals a fault where it would kill a mutant. docs/faults.md gives the rules.

#ifndef FEP_VERIFY_REVEALFAULTS_H
#define FEP_VERIFY_REVEALFAULTS_H

#include "verify/FaultyVersions.h"

namespace fep {

struct TriedVersion {
  std::string Name;
  Version Files;
  /// The compiler's first error, if it does not build.
  std::optional<std::string> BuildError = {};
  /// The version's verdict on each test. All are `NotRun` if the version
  /// changes nothing, or does not build.
  std::vector<Verdict> Verdicts = {};
};

struct Revelation {
  std::vector<TriedVersion> Versions;
  /// The tests that were run on the versions.
  std::vector<size_t> Tests;
  /// The tests that were not run, since the stand-alone original does not give
  /// their stored result.
  std::vector<size_t> Unstable;
};

llvm::Expected<Revelation> tryVersions(const Results &Stored,
                                       const VersionFolder &Folder,
                                       llvm::ArrayRef<std::string> LinkFlags,
                                       unsigned Jobs);

} // namespace fep

#endif
