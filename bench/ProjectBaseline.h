// The other side of the benchmark on a project: what the reached cells would
// cost on the plain build, with one process each. docs/performance.md gives the
// method.

#ifndef FEP_BENCH_PROJECTBASELINE_H
#define FEP_BENCH_PROJECTBASELINE_H

#include "store/Store.h"
#include "support/ScratchFolder.h"

namespace fep {

struct PlainCells {
  int64_t Count = 0;
  double CpuSeconds = 0;
};

/// Builds the project of \p Store with plain Clang, and times its tests.
llvm::Expected<PlainCells> measurePlainCells(StoreReader &Store, unsigned Jobs,
                                             const ScratchFolder &Scratch);

} // namespace fep

#endif
