// What `fep faults` says of the faulty versions that it tried.

#ifndef FEP_REPORT_TEXT_FAULTSREPORT_H
#define FEP_REPORT_TEXT_FAULTSREPORT_H

#include "seeding/MadeVersions.h"
#include "support/Format.h"

namespace fep {

/// Warns of the files, versions and tests that could not be used. Fails if no
/// version both changes the program and builds.
llvm::Error reviewVersions(const Results &Run, const VersionFolder &Listed,
                           const Revelation &Found);

/// Prints which tests reveal each version. \p Store is the folder of \p Run. \p
/// Combined has the versions if fep has made them of several faults each.
void printFaults(const Results &Run, const VersionFolder &Listed,
                 const Revelation &Found, llvm::ArrayRef<MadeVersion> Combined,
                 const std::string &Store, Format As);

} // namespace fep

#endif
