// Notices tests that run under Valgrind, which need a build of their own kind
// (model/Valgrind.h).
//
// That build is slow, and many projects that mention Valgrind do not use it by
// default. So only a run of the tests decides. The store keeps the answer for
// the next build.

#ifndef FEP_RUN_VALGRINDTESTS_H
#define FEP_RUN_VALGRINDTESTS_H

#include "engine/Survey.h"

namespace fep {

/// Ends a survey at the first test that needs a build for Valgrind.
struct MetValgrind : llvm::ErrorInfo<MetValgrind> {
  static inline char ID = 0;

  void log(llvm::raw_ostream &OS) const override {
    OS << "the tests run under Valgrind";
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Fails with `MetValgrind` if a test has passed under Valgrind.
llvm::Error stopAtValgrind(const ReferenceRun &Reference);

/// Whether a test that takes part ran measured code under Valgrind.
bool ranUnderValgrind(const Survey &Surveyed);
/// Whether all units that the tests loaded are built for Valgrind.
bool isBuiltForValgrind(const Survey &Surveyed);

/// Whether the last tests that ran in the store \p Store used Valgrind.
bool expectsValgrind(const std::string &Store);
llvm::Error setExpectsValgrind(const std::string &Store, bool Expects);

} // namespace fep

#endif
