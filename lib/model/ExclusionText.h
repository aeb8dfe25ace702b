// The messages with which the tools report the mutants and the code that they
// leave out.

#ifndef FEP_MODEL_EXCLUSIONTEXT_H
#define FEP_MODEL_EXCLUSIONTEXT_H

#include "model/Provenance.h"
#include "model/Unit.h"
#include "support/Table.h"

namespace fep {

/// `file:line:column`.
std::string exactPlaceText(const Location &Where);

/// `12 mutants excluded: 9 by function, 3 by comment`.
std::string excludedText(const ExcludedCounts &Counts);
/// The options in `Provenance::Choice` that leave out mutants or tests.
std::vector<std::string> narrowingOptions(const Provenance &From);

/// `2 C++ or assembly files not mutated: a.cpp, b.S`.
std::string unmutatedText(llvm::ArrayRef<std::string> Files);

/// One line for each reason why files are not measured, naming some of the
/// files.
std::vector<std::string> unmeasuredLines(const Provenance &From);
/// A record for each file that is not measured, with the reason. C++ and
/// assembly files are included.
Value::List unmeasuredRecords(const Provenance &From);

/// A line for each kind of thing that a run left out.
std::vector<std::string> leftOutLines(const Provenance &From);

void warnOfSource(const Warning &W);
/// Warns of faulty `fep:` comments, and of patterns that match nothing.
void warnOfChoice(const Assembly &Whole);

/// The error to report when a program has no mutants.
llvm::Error noMutants(const ExcludedCounts &Counts);

} // namespace fep

#endif
