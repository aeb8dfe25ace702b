// The fault matrices of the Software-artifact Infrastructure Repository:
//
//   2 listversions
//   1 listtests
//   the line of each test in the pool
//   unitest0:
//   v1:
//   0
//   v2:
//   1

#ifndef FEP_EXCHANGE_SIRMATRIX_H
#define FEP_EXCHANGE_SIRMATRIX_H

#include "exchange/LoadedMatrix.h"

namespace fep {

/// The test `unitest0` is named `t1`, as the first line of a pool is.
llvm::Expected<LoadedMatrix> readSirMatrix(const std::string &Path);

} // namespace fep

#endif
