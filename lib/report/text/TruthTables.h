// Prints the truth tables of whole decisions.

#ifndef FEP_REPORT_TEXT_TRUTHTABLES_H
#define FEP_REPORT_TEXT_TRUTHTABLES_H

#include "results/ScoredRun.h"
#include "support/Table.h"

namespace fep {

/// Both give the table of \p Which if it is a component of MC/DC. For a
/// statement, they give those of its decisions that have several conditions.
void printTruthTables(const ScoredRun &Data, ComponentRef Which);
Value::List truthTableRecords(const ScoredRun &Data, ComponentRef Which);

} // namespace fep

#endif
