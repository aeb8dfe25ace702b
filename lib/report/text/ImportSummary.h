// What `fep import` ends with.

#ifndef FEP_REPORT_TEXT_IMPORTSUMMARY_H
#define FEP_REPORT_TEXT_IMPORTSUMMARY_H

#include "exchange/ImportFiles.h"
#include "model/Results.h"
#include "support/Format.h"

namespace fep {

/// Prints what the store \p Store holds, now that \p Files have been read.
void printImportSummary(const Results &Run, const ImportFiles &Files,
                        const std::string &Store, Format As);

} // namespace fep

#endif
