// Fills the matrix: every mutant on every test, on all workers.

#ifndef FEP_ENGINE_MATRIX_H
#define FEP_ENGINE_MATRIX_H

#include "engine/Survey.h"

namespace fep {

struct MatrixRequest {
  const Target &Program;
  llvm::ArrayRef<Test> Tests;
  const Survey &Surveyed;
  const Assembly &Whole;
  WorkerSetup Workers;
  /// Otherwise the exec engine judges everything.
  bool MayFork = true;
};

/// Takes each test's results, once, in no fixed order.
using RowSink = llvm::function_ref<llvm::Error(size_t Test, const History &,
                                               llvm::ArrayRef<Verdict>)>;

llvm::Error fillMatrix(const MatrixRequest &Request, RowSink Sink);

} // namespace fep

#endif
