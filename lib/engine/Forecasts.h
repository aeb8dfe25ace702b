// Spares most runs of a project's test that the snapshot engine cannot serve as
// a whole, such as a script. runtime/forecast is the side inside the programs.
//
// The test runs once, with no mutant. For each measured process in it, the
// snapshot engine *forecasts* what every mutant would leave behind: the exit
// status, the bytes down each pipe, and the files. A mutant that leaves all as
// the original does has survived.
//
// The others form *parties*, whose members first differ in the same process and
// in the same way. The test really runs with one member, the *leader*. If no
// measured process follows that one, the leader's verdict is the whole party's.
// Otherwise the party is forecast again, in a run with its leader, and may
// divide.
//
// A forecast counts only if the real processes take the steps and give the exit
// codes that it foresaw. A mutant that is left unsure really runs.

#ifndef FEP_ENGINE_FORECASTS_H
#define FEP_ENGINE_FORECASTS_H

#include "engine/TestJob.h"

namespace fep {

/// Whether forecasts are to be tried on the test \p T.
bool mayForecast(const Target &Program, const Test &T,
                 const ReferenceRun &Reference);

/// Gives what `judgeByExecuting` would, and calls that where forecasts cannot
/// help.
llvm::Expected<Rulings> judgeByForecasts(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants);

} // namespace fep

#endif
