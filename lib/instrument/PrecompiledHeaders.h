// Lets a build that has precompiled headers use the headers' text instead.
//
// A schema is made of all the tokens of a unit, and a precompiled header has
// none. It would also hide a mutant of the header from a stand-alone build. So
// the precompiled file is replaced by a *stand-in*, which only names its
// header, and a command that uses the file includes that header.

#ifndef FEP_INSTRUMENT_PRECOMPILEDHEADERS_H
#define FEP_INSTRUMENT_PRECOMPILEDHEADERS_H

#include "instrument/CompilerLine.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Returns the arguments \p Given, changed so that they read no precompiled
/// header.
std::vector<std::string> withHeadersAsText(llvm::ArrayRef<std::string> Given);

/// If \p Line precompiles headers, replaces its outputs by stand-ins. Call this
/// once the command has succeeded.
llvm::Error leaveStandIns(const CompilerLine &Line);

} // namespace fep

#endif
