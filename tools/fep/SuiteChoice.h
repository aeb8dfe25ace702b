// A suite that minimize or select chose: why each test is in it, what it keeps,
// and what it may lose.

#ifndef FEP_FEP_SUITECHOICE_H
#define FEP_FEP_SUITECHOICE_H

#include "SuiteOptions.h"
#include "analysis/suite/Account.h"
#include "support/Table.h"

namespace fep {

/// The options that say how much to tell of a suite.
struct AccountOptions {
  void declare(Options &Line);

  bool Explains = false;
  unsigned Folds = 5;
};

struct SuiteChoice {
  /// In the order to print them.
  std::vector<unsigned> Tests;
  /// What they were chosen for.
  Demands Asked;
  /// Makes the choice again with no regard to some mutants. Null if mutants had
  /// no part in it.
  Chooser Again;
  /// The reason of a test that no demand needs.
  llvm::StringRef Otherwise = "margin";
  /// Follows `Kept 3 of 9 tests`.
  std::string Summary;
  /// For JSON, after `tests` and `cost`.
  Record Fields;
};

/// Prints the tests on standard output, and the rest beside them in JSON, or
/// else on standard error.
llvm::Error printChoice(const SuiteChoice &Made, const Evidence &From,
                        const AccountOptions &Tell,
                        const CommonOptions &Common);

/// \p Tests as `--as` asks.
llvm::Expected<std::string> selectionText(const Evidence &From,
                                          llvm::ArrayRef<unsigned> Tests);

} // namespace fep

#endif
