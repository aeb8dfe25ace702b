// Writes stand-alone mutants out as files.

#ifndef FEP_TOOLS_FEP_MUTATE_EMIT_H
#define FEP_TOOLS_FEP_MUTATE_EMIT_H

#include "model/Program.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Writes the files of each mutant in `Folder/ID/`, under their own names.
llvm::Error emit(const Program &Subject, const std::string &Folder);

} // namespace fep

#endif
