// Draws the thesis's pairs of FEPC and ASC suites, and tries them on faults
// (Chen, figure 4.1).

#ifndef FEP_STUDY_EXPERIMENTS_FEPCPAIRS_H
#define FEP_STUDY_EXPERIMENTS_FEPCPAIRS_H

#include "study/experiments/Experiment.h"

namespace fep {

/// Which suites are held against ASC suites of their size.
enum class Contender : uint8_t {
  Fepc,
  /// FEPC suites whose estimates know nothing of the mutants that are faults.
  HeldOut,
  /// The first tests of fep's own selector, which knows nothing of them either.
  Selector,
};

/// The selector breaks its ties in so many ways, which the pairs take in turn.
inline constexpr size_t SelectorOrders = 5;

struct SuitePair {
  unsigned Size = 0;
  /// The faults that each reveals.
  unsigned Found = 0, FoundByAsc = 0;
};

/// All pairs of one program, method and confidence, on one fault set.
struct FepcCell {
  std::string Program, Method, Faults;
  Contender Kind;
  double Confidence;
  size_t FaultCount;
  std::vector<SuitePair> Pairs = {};
};

/// What a method asks for at one confidence, and the sizes that result.
struct FepcLevel {
  double Confidence;
  /// One for each FEP.
  std::vector<uint64_t> HitNumbers;
  /// How many of those the pool has too few tests for.
  size_t Short = 0;
  std::vector<double> Sizes = {};
};

struct FepcEstimates {
  std::string Program, Method;
  /// Of the statements that have one.
  std::vector<Fraction> Feps = {};
  std::vector<FepcLevel> Levels = {};
};

struct FepcFindings {
  std::vector<FepcCell> Cells;
  std::vector<FepcEstimates> Estimates;
};

/// Adds those of \p Of. The requirements of that are statements.
void drawFepcPairs(const StudySubject &Of, const StudyDesign &Plan,
                   FepcFindings &Into, std::vector<std::string> &Notes);

} // namespace fep

#endif
