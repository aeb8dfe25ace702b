// The adequacy under each criterion, as `fep score` and `fep record` give it.

#ifndef FEP_FEP_SCORES_H
#define FEP_FEP_SCORES_H

#include "Measured.h"
#include "support/Table.h"

namespace fep {

class Scores {
public:
  /// Of the program; or, without mutants, of the functions \p Within.
  explicit Scores(const Measured &Data,
                  llvm::ArrayRef<ComponentRef> Within = {});

  void printText() const;
  void printCsv() const;
  Record record() const;

private:
  struct Row {
    llvm::StringRef Name, Alias;
    Score Met;
    /// The functions that are past its limit.
    std::vector<std::string> NotMeasured = {};
  };

  const Measured &Data;
  std::vector<Row> Rows;
};

} // namespace fep

#endif
