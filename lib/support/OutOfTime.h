// The end of a budget, where it comes before there is any result.

#ifndef FEP_SUPPORT_OUTOFTIME_H
#define FEP_SUPPORT_OUTOFTIME_H

#include "llvm/Support/Error.h"

namespace fep {

/// Travels as an error, since it ends every step on its way. But it is no
/// failure: `fep run` says how far it got.
struct OutOfTime : llvm::ErrorInfo<OutOfTime> {
  static inline char ID = 0;

  /// \p Step is what was going on, such as "the build".
  explicit OutOfTime(std::string Step) : Step(std::move(Step)) {}

  void log(llvm::raw_ostream &OS) const override {
    OS << "the budget ended during " << Step;
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  std::string Step;
};

} // namespace fep

#endif
