// Builds faulty versions stand-alone, and runs every test on each. A test
// reveals a fault where it would kill a mutant. docs/faults.md gives the rules.

#ifndef FEP_VERIFY_REVEALFAULTS_H
#define FEP_VERIFY_REVEALFAULTS_H

#include "verify/FaultyVersions.h"
#include "verify/StandAloneRunner.h"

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

class VersionRunner {
public:
  /// Builds the original, and runs every test on it. The arguments must outlive
  /// the result.
  static llvm::Expected<std::unique_ptr<VersionRunner>>
  start(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
        unsigned Jobs);

  /// Reads the version that is in \p Folder.
  llvm::Expected<Version> read(const std::string &Folder) const {
    return readVersion(Folder, Stored, Inputs);
  }
  /// Replaces the program that it last built.
  llvm::Expected<Binary> build(llvm::ArrayRef<SourceFile> Files);
  llvm::Expected<std::map<size_t, Verdict>> judge(const Binary &Program,
                                                  llvm::ArrayRef<size_t> Tests,
                                                  Progress &Shown) const;
  llvm::Expected<Revelation> tryAll(const VersionFolder &Folder);

  /// The tests on which the original gives its stored result.
  llvm::ArrayRef<size_t> stableTests() const { return Sorted.Tests; }

private:
  VersionRunner(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                unsigned Jobs, ScratchFolder Own)
      : Stored(Stored), Scratch(std::move(Own)),
        Runs(Stored, LinkFlags, Jobs, Scratch) {}

  const Results &Stored;
  const ScratchFolder Scratch;
  StandAloneRunner Runs;
  std::vector<std::string> Inputs;
  /// It has the tests, and no versions.
  Revelation Sorted;
};

} // namespace fep

#endif
