// The commands with which a project's own developers build and test it.
//
// They are the definition of a verdict, so nothing here comes from the way in
// which `fep run` finds, starts or judges tests. Of the stored tests it takes
// only the names.

#ifndef FEP_VERIFY_OWNCOMMANDS_H
#define FEP_VERIFY_OWNCOMMANDS_H

#include "verify/ProjectCopy.h"

namespace fep {

struct OwnCommands {
  enum class Runner : uint8_t {
    CTest,
    Meson,
    /// `Test` holds the calls of the targets that may be the tests'.
    Make,
    /// `Test` holds the commands of fep.toml, which all run.
    Given
  };

  std::vector<std::string> Build;
  Runner Kind = Runner::Given;
  /// As a developer would type them.
  std::vector<std::string> Test;
  /// The build may not know all that a file depends on.
  bool IsWrittenByHand = true;
};

/// \p Copy is configured.
llvm::Expected<OwnCommands> findOwnCommands(const Results &Stored,
                                            const ProjectCopy &Copy);

/// Indices of stored tests.
using TestSet = std::set<size_t>;

struct SuiteResult {
  /// `Survived`, `Different` or `TimedOut`.
  Verdict Whole = Verdict::Survived;
  /// The same for each stored test to which the runner gave a result.
  std::map<size_t, Verdict> ByTest;
  std::string Messages;
};

struct SuiteRequest {
  /// Their results decide nothing.
  TestSet Ignored;
  /// The runner is asked not to start those.
  bool OmitsIgnored = true;
  double Seconds = 0;
  std::vector<std::string> Variables = {};
};

/// Runs the tests of \p Copy, which is built.
llvm::Expected<SuiteResult> runOwnTests(const Results &Stored,
                                        const OwnCommands &Commands,
                                        const ProjectCopy &Copy,
                                        const SuiteRequest &Request);

} // namespace fep

#endif
