// The options that `fep minimize`, `fep select` and `fep prioritize` share.

#ifndef FEP_FEP_SUITEOPTIONS_H
#define FEP_FEP_SUITEOPTIONS_H

#include "common/CommonOptions.h"
#include "report/text/SuiteReport.h"
#include "results/FepcDemands.h"

namespace fep {

/// The options that say what to choose from.
struct SuiteOptions : SuiteSources {
  /// \p CriterionHelp says what the command does with `--criterion`.
  void declare(Options &Line, const std::string &CriterionHelp);

  /// Checks the options, and calls `gatherEvidence`.
  llvm::Expected<SuiteEvidence> gather(const CommonOptions &Common,
                                       DefaultGoals Usual,
                                       bool NeedsStore = false) const;
};

/// `--confidence` and `--method`, which ask for an FEPC suite.
class FepcOptions {
public:
  void declare(Options &Declared);
  bool isGiven() const {
    return Line->given("--confidence") || Line->given("--method");
  }

  /// \p From must outlive the result.
  llvm::Expected<FepcDemands> demandsOn(SuiteEvidence &From,
                                        const CommonOptions &Common) const;

private:
  const Options *Line = nullptr;
  Fraction Confidence = DefaultConfidence;
  std::string MethodName = "basic";
};

/// `--explain` and `--folds`.
void declareSuiteDetail(Options &Line, SuiteDetail &Tell);

} // namespace fep

#endif
