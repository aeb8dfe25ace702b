// Adapts the flags of a project that is written for GCC, so that Clang can
// build it.
//
// A flag that Clang has under another name is translated. A flag that GCC takes
// and Clang does not is left out. A flag that neither takes stays, so that a
// probe of `configure` fails as it does without fep. Each change leaves a note
// in the workspace (model/FlagNotes.h), from which fep tells the user.

#ifndef FEP_INSTRUMENT_GCCFLAGS_H
#define FEP_INSTRUMENT_GCCFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace fep {

/// Returns the arguments \p Given as the compiler \p Clang can take them.
/// Outside a project's workspace, they stay as they are. Fails if Clang lacks a
/// flag that is seen to change what the program means.
llvm::Expected<std::vector<std::string>>
adaptGccFlags(llvm::ArrayRef<std::string> Given, const std::string &Clang);

} // namespace fep

#endif
