// Reads what CTest, Meson and Automake have written of their tests' results.
// Nothing here judges a test: the runner has done that.

#ifndef FEP_VERIFY_RESULTFILES_H
#define FEP_VERIFY_RESULTFILES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace fep {

struct RunnerResult {
  std::string Name;
  /// None if the runner did not start the test.
  std::optional<bool> Failed;

  bool operator==(const RunnerResult &) const = default;
};

/// \p Xml is what `ctest --output-junit` writes.
std::vector<RunnerResult> readCTestResults(llvm::StringRef Xml);

/// \p Lines is the text of Meson's `testlog.json`. The names of the results
/// still start with their suites.
std::vector<RunnerResult> readMesonResults(llvm::StringRef Lines);

/// Whether the text of a `.trs` file of Automake's tells of a failure.
bool automakeTestFailed(llvm::StringRef Text);

} // namespace fep

#endif
