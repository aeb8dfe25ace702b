// Writes a suite in the form that its runner takes, such as a pattern for
// `ctest -R`.

#ifndef FEP_EXCHANGE_RUNNERSELECTION_H
#define FEP_EXCHANGE_RUNNERSELECTION_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

enum class Runner : uint8_t { List, Pool, CTest, Meson, GoogleTest };
inline constexpr std::array RunnerNames = {"list", "pool", "ctest", "meson",
                                           "gtest"};

/// The tests of \p Run that \p For can be told to run. Fails if there are none.
llvm::Expected<llvm::BitVector> selectable(Runner For, const Results &Run);

/// \p Tests must all be selectable. If there are none, the text makes the
/// runner run no test.
llvm::Expected<std::string> selectionText(Runner For, const Results &Run,
                                          llvm::ArrayRef<unsigned> Tests);

} // namespace fep

#endif
