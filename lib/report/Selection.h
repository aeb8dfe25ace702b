// A suite in the words of the runner that is to run it.

#ifndef FEP_REPORT_SELECTION_H
#define FEP_REPORT_SELECTION_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Starts the entry of a CTest test's environment that names, one a line, the
/// tests which must run before it.
inline constexpr const char *EarlierTestsVariable = "FEP_AFTER=";
/// A case of GoogleTest has this, and its name.
inline constexpr const char *GoogleTestVariable = "FEP_GOOGLETEST=";

enum class Runner : uint8_t { List, Pool, CTest, Meson, GoogleTest };
inline constexpr std::array RunnerNames = {"list", "pool", "ctest", "meson",
                                           "gtest"};

/// The tests of \p Run that \p For can be told to run. Fails if there are none.
llvm::Expected<llvm::BitVector> selectable(Runner For, const Results &Run);

/// \p Tests are selectable. With none, the text selects none.
llvm::Expected<std::string> selectionText(Runner For, const Results &Run,
                                          llvm::ArrayRef<unsigned> Tests);

} // namespace fep

#endif
