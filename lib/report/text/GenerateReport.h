// What `fep generate` prints.

#ifndef FEP_REPORT_TEXT_GENERATEREPORT_H
#define FEP_REPORT_TEXT_GENERATEREPORT_H

#include "generate/Generate.h"
#include "support/Format.h"

namespace fep {

void printGeneration(const GenerateRequest &Request, const Generation &Made,
                     Format As);

} // namespace fep

#endif
