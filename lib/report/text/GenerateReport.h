// What `fep generate` prints.

#ifndef FEP_REPORT_TEXT_GENERATEREPORT_H
#define FEP_REPORT_TEXT_GENERATEREPORT_H

#include "generate/Generate.h"
#include "support/Format.h"

namespace fep {

/// Writes the patches of \p Made, if it has any.
llvm::Error writePatches(const GenerateRequest &Request,
                         const Generation &Made);

void printGeneration(const GenerateRequest &Request, const Generation &Made,
                     Format As);

} // namespace fep

#endif
