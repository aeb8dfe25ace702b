// The parts of the page that are the same in every report. The build makes them
// from the sources in web/ and from the system's JavaScript packages.

#ifndef FEP_REPORT_PAGE_ASSETS_H
#define FEP_REPORT_PAGE_ASSETS_H

#include "llvm/ADT/StringRef.h"

namespace fep::page {

extern const llvm::StringRef Body, Style, Script;
/// Chart.js and Prism, with their licence notices.
extern const llvm::StringRef Libraries;

} // namespace fep::page

#endif
