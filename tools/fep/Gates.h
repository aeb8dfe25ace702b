// The thresholds that fail a build, for each command that ends with results.

#ifndef FEP_FEP_GATES_H
#define FEP_FEP_GATES_H

#include "Measured.h"
#include "exchange/Accepted.h"
#include "report/Table.h"

namespace fep {

class Gates {
public:
  void declare(Options &Declared);
  bool isAnySet() const;
  /// Reads the baseline and the marks: a fault in them should not wait for the
  /// end of a long run.
  llvm::Error read();

  /// Says on standard error what was missed.
  llvm::Expected<ExitCode> apply(const Measured &Data, const Reported &From);
  /// What `apply` will find, as fields of a result.
  Record record(const Reported &From) const;

private:
  bool meetsScore(const Measured &Data) const;
  llvm::Expected<bool> meetsBaseline(const Reported &From);

  const Options *Line = nullptr;
  double FailUnder = 0;
  std::string Path;
  bool Updates = false;
  Accepted Baseline;
};

} // namespace fep

#endif
