// The top of `fep run` and `fep record`. Each function here prepares the
// program (Preparation.h), and then does one command's work with it.

#ifndef FEP_RUN_MEASURE_H
#define FEP_RUN_MEASURE_H

#include "model/Test.h"
#include "run/Request.h"

namespace fep {

/// Runs the mutants that earlier runs have not decided, searches the survivors
/// for equivalents, and stores the results. If the run cannot be completed, the
/// store keeps its last results. The error is `OutOfTime` if the budget ended
/// before any mutant could run.
llvm::Error measure(const MeasureRequest &Request);

/// Like `measure`, but stores only the tests' histories and runs no mutant.
llvm::Error record(const MeasureRequest &Request);

struct TriedMutant {
  Mutant Change;
  /// The name and verdict of each test that takes part, in the tests' order.
  std::vector<std::pair<std::string, Verdict>> Verdicts;
};

/// Runs the mutant whose id starts with \p Id, and stores nothing.
llvm::Expected<TriedMutant> tryMutant(const MeasureRequest &Request,
                                      const std::string &Id);

struct Forecast {
  size_t Mutants = 0, Statements = 0, Tests = 0;
  uint64_t CellsReached = 0;
  /// The time that the build and the survey took.
  double PreparationSeconds = 0;
  /// How many mutants were timed. If any were, `MutantSeconds` is the estimate
  /// for all mutants.
  size_t Timed = 0;
  std::optional<double> MutantSeconds;
};

/// Times a sample of the mutants, and stores nothing.
llvm::Expected<Forecast> forecast(MeasureRequest Request);

} // namespace fep

#endif
