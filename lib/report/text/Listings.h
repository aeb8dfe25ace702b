// The tables of statements, mutants and tests. Scripts rely on their columns,
// which are the same in every command that lists these things.

#ifndef FEP_REPORT_TEXT_LISTINGS_H
#define FEP_REPORT_TEXT_LISTINGS_H

#include "analysis/adequacy/Equivalents.h"
#include "analysis/adequacy/Estimate.h"
#include "support/Table.h"
#include <functional>

namespace fep {

/// 0 to \p Count - 1, to list everything.
std::vector<size_t> allOf(size_t Count);

/// A column that one command adds to a table, with a value for each index.
struct MoreColumn {
  std::string Name;
  std::function<Value(size_t Index)> At;
};

/// The fraction as a number, or null.
Value numberOf(std::optional<Fraction> Share);

/// A row for each of the statements \p Which. \p IdColumn names the column of
/// their ids.
Table statementTable(llvm::ArrayRef<Component> Statements,
                     llvm::ArrayRef<Estimate> Estimates,
                     llvm::ArrayRef<size_t> Which,
                     const std::string &IdColumn = "id",
                     llvm::ArrayRef<MoreColumn> More = {});

Table mutantTable(const Program &Subject, const Tally &Counts,
                  const Equivalents &Alike, llvm::ArrayRef<size_t> Which);

Table testTable(const Results &Run, llvm::ArrayRef<size_t> Which);

Record originRecord(const Results &Run);

} // namespace fep

#endif
