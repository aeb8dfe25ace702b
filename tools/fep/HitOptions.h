// `--confidence` for suites: each statement needs its hit number of tests.

#ifndef FEP_FEP_HITOPTIONS_H
#define FEP_FEP_HITOPTIONS_H

#include "SuiteOptions.h"
#include "analysis/suite/Account.h"
#include "support/Table.h"

namespace fep {

class HitOptions {
public:
  void declare(Options &Declared);
  bool isGiven() const {
    return Line->given("--confidence") || Line->given("--method");
  }

  /// Tallies the store of \p From, which must outlive this.
  llvm::Error read(Evidence &From, const CommonOptions &Common);

  /// After `read`. The mutants \p Hidden take no part in FEP.
  Demands demands(const llvm::BitVector &Hidden) const;

  /// Names the statements that have too few candidates: in \p Fields for JSON,
  /// and in a warning.
  void reportShortfalls(Record &Fields) const;

  double confidence() const { return With.Confidence.value(); }

private:
  const Options *Line = nullptr;
  Estimator With;
  std::string MethodName = "basic";
  const Evidence *Source = nullptr;
  std::optional<Tally> Counts;
};

} // namespace fep

#endif
