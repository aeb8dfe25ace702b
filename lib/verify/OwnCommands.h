// The commands with which a project's own developers build and test it.
//
// These commands define what a verdict is. So nothing here comes from the way
// in which `fep run` finds, starts or judges tests, and this file takes only
// the names from the stored tests, and the lines of those that make must omit.

#ifndef FEP_VERIFY_OWNCOMMANDS_H
#define FEP_VERIFY_OWNCOMMANDS_H

#include "verify/ProjectCopy.h"

namespace fep {

struct OwnCommands {
  enum class Runner : uint8_t {
    CTest,
    Meson,
    Ceedling,
    /// `Test` holds a call of `make` for each target that may run the tests.
    Make,
    /// `Test` holds the commands of fep.toml, or the programs that a Makefile
    /// only builds. They all run.
    Given
  };

  std::vector<std::string> Build;
  Runner Kind = Runner::Given;
  /// The test commands, as a developer would type them.
  std::vector<std::string> Test;
  /// The build is written by hand, so it may not know all that a file depends
  /// on.
  bool IsWrittenByHand = true;
};

/// \p Copy must have been configured.
llvm::Expected<OwnCommands> findOwnCommands(const Results &Stored,
                                            const ProjectCopy &Copy);

/// Indices of stored tests.
using TestSet = std::set<size_t>;

struct SuiteResult {
  /// The verdict of the whole test command: `Survived`, `Different` or
  /// `TimedOut`.
  Verdict Whole = Verdict::Survived;
  /// The verdict of each stored test to which the runner gave a result.
  std::map<size_t, Verdict> ByTest;
  std::string Messages;
};

struct SuiteRequest {
  /// The tests whose results decide nothing.
  TestSet Ignored;
  /// The runner is asked not to start the ignored tests.
  bool OmitsIgnored = true;
  double Seconds = 0;
  std::vector<std::string> Variables = {};
};

/// Runs the tests of \p Copy, which must have been built.
llvm::Expected<SuiteResult> runOwnTests(const Results &Stored,
                                        const OwnCommands &Commands,
                                        const ProjectCopy &Copy,
                                        const SuiteRequest &Request);

} // namespace fep

#endif
