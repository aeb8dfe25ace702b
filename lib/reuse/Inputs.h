// The files that a faulty version's results depend on: what the tests read, and
// what their programs were compiled from, headers too.
//
// Footprints cannot serve for this. They know a program by the tokens that the
// original uses, and they differ between `fep run` and `fep record`.

#ifndef FEP_REUSE_INPUTS_H
#define FEP_REUSE_INPUTS_H

#include "engine/Survey.h"
#include "store/Faults.h"

namespace fep {

InputDigests digestInputs(const Provenance &From, const Survey &Surveyed);

/// Whether each file of \p Inputs, of the run \p From, is still as it was.
bool areAsBefore(const InputDigests &Inputs, const Provenance &From);

/// The pool, and the other files that \p Run's tests read or were built from,
/// that have changed since. Its own sources are not among them. \p Root is
/// where the project is now.
std::vector<std::string> changedTestFiles(const Results &Run,
                                          const std::string &Root);

} // namespace fep

#endif
