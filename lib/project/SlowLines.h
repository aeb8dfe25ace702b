// Stops the slow tests of a traced `make`, which trace-shell.sh then excuses.

#ifndef FEP_PROJECT_SLOWLINES_H
#define FEP_PROJECT_SLOWLINES_H

#include <functional>
#include <string>

namespace fep {

/// Returns a `Workspace::MayGoOn` that always agrees. It stops each line in the
/// folder \p Trace that started a program of fep's over \p Seconds ago. A line
/// that calls make is left alone, since the lines of that make are traced too.
///
/// Many tests that are each just quick enough would use up the budget too. So
/// once programs have run for three times \p Seconds, the limit is a tenth.
/// After four times, a line is stopped as soon as it is seen twice.
std::function<bool()> stopperOfSlowLines(std::string Trace, double Seconds);

} // namespace fep

#endif
