// Digests the files that a faulty version's results depend on: what the tests
// read, and what their programs were compiled from, headers too.
//
// Footprints cannot serve for this. They know a program only by the tokens that
// the original uses, and they differ between `fep run` and `fep record`.

#ifndef FEP_REUSE_INPUTS_H
#define FEP_REUSE_INPUTS_H

#include "engine/Survey.h"
#include "store/Faults.h"

namespace fep {

InputDigests digestInputs(const Provenance &From, const Survey &Surveyed);

/// Whether each file of \p Inputs still has its digest. \p From is the
/// provenance of the run that made the digests.
bool areAsBefore(const InputDigests &Inputs, const Provenance &From);

/// The files that have changed since \p Run, among its pool and the other files
/// that its tests read or were built from. The measured sources are left out.
/// \p Root is the folder where the project is now.
std::vector<std::string> changedTestFiles(const Results &Run,
                                          const std::string &Root);

} // namespace fep

#endif
