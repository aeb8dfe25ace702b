// The parts of the page that are the same in every report. The build makes them
// of web/ and of the system's packages.

#ifndef FEP_REPORT_PAGE_ASSETS_H
#define FEP_REPORT_PAGE_ASSETS_H

#include "llvm/ADT/StringRef.h"

namespace fep::page {

extern const llvm::StringRef Body, Style, Script;
/// Chart.js and Prism, with their licence notices.
extern const llvm::StringRef Libraries;

} // namespace fep::page

#endif
