// What the tools say of the mutants and the code that they leave out.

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
/// Those of `Provenance::Choice` that leave out mutants or tests.
std::vector<std::string> narrowingOptions(const Provenance &From);

/// `2 C++ or assembly files not mutated: a.cpp, b.S`.
std::string unmutatedText(llvm::ArrayRef<std::string> Files);

/// A line for each reason for which files are not measured.
std::vector<std::string> unmeasuredLines(const Provenance &From);
/// Each such file with its reason, C++ and assembly too.
Value::List unmeasuredRecords(const Provenance &From);

/// A line for each kind of thing that a run left out.
std::vector<std::string> leftOutLines(const Provenance &From);

void warnOfSource(const Warning &W);
/// Warns of faulty comments, and of patterns that match nothing.
void warnOfChoice(const Assembly &Whole);

/// The error of a program with no mutants.
llvm::Error noMutants(const ExcludedCounts &Counts);

} // namespace fep

#endif
