// What a command says of its gates' answers.

#ifndef FEP_REPORT_TEXT_GATEREPORT_H
#define FEP_REPORT_TEXT_GATEREPORT_H

#include "results/Gates.h"
#include "support/Error.h"
#include "support/Table.h"

namespace fep {

/// Updates the baseline if that was asked for, and holds \p From against the
/// gates. Says on standard error what was missed or could not be settled.
llvm::Expected<ExitCode> applyGates(Gates &Wanted, const ReportData &From);

/// Like `applyGates`, for a run whose budget ended before it had any result.
ExitCode sayNoResults(const Gates &Wanted);

/// What `applyGates` will find, as fields for a result in JSON or CSV.
Record gateRecord(const Gates &Wanted, const ReportData &From);

} // namespace fep

#endif
