// Takes over the finished batches of a run that was cut off, where nothing that
// they depend on has changed.

#ifndef FEP_RUN_RESUME_H
#define FEP_RUN_RESUME_H

#include "engine/Matrix.h"
#include "run/Preparation.h"

namespace fep {

/// For `Origin::Fingerprint`. Zero for a run that does not keep whole rows.
uint64_t fingerprintOf(const Prepared &Ready);

/// Gives \p Sink each row of \p Earlier that is still good, and returns their
/// tests.
llvm::Expected<llvm::BitVector> reuseRows(const Prepared &Ready,
                                          const Interrupted &Earlier,
                                          const std::string &Store,
                                          RowSink Sink);

} // namespace fep

#endif
