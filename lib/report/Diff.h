// A mutant as a change to its file.

#ifndef FEP_REPORT_DIFF_H
#define FEP_REPORT_DIFF_H

#include "model/Program.h"

namespace fep {

/// \p Edits as a unified diff that `patch -p1` applies to \p File.
std::string unifiedDiff(const SourceFile &File, llvm::ArrayRef<TextEdit> Edits);

} // namespace fep

#endif
