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
  /// One for each test. All are `NotRun` if it changes nothing.
  std::vector<Verdict> Verdicts = {};
};

struct Revelation {
  std::vector<TriedVersion> Versions;
  /// The tests that were run on them.
  std::vector<size_t> Tests;
  /// Those that were not, since the stand-alone original does not give their
  /// stored result.
  std::vector<size_t> Unstable;
};

llvm::Expected<Revelation> tryVersions(const Results &Stored,
                                       const VersionFolder &Folder,
                                       llvm::ArrayRef<std::string> LinkFlags,
                                       unsigned Jobs);

} // namespace fep

#endif
