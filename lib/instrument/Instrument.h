// Does what a compiler's command line asks, with mutants built in.
//
// Each C file is parsed here as the user wrote it, which gives the diagnostics
// and the dependency file. Clang then runs the same command line on the
// schemas.

#ifndef FEP_INSTRUMENT_INSTRUMENT_H
#define FEP_INSTRUMENT_INSTRUMENT_H

#include "model/Choice.h"
#include <string>

namespace fep {

/// Carries out the compiler's arguments \p Given, which may start with the name
/// of the compiler that the build meant to run. Returns an exit status as a
/// compiler would.
llvm::Expected<int> instrument(llvm::ArrayRef<std::string> Given,
                               const Choice &Wanted);

/// Runs the compiler \p Clang with no mutants, on the arguments \p Given as
/// `instrument` would adapt them. A project is configured and verified that
/// way.
llvm::Expected<int> compilePlain(const std::string &Clang,
                                 llvm::ArrayRef<std::string> Given);

} // namespace fep

#endif
