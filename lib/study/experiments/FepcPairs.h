// Draws pairs of suites, and tries them on faults (Chen, figure 4.1). Both
// suites of a pair start from one base that covers the statements. The FEPC
// suite adds tests until each statement has its hit number. The ASC suite adds
// random tests until it has the same size.

#ifndef FEP_STUDY_EXPERIMENTS_FEPCPAIRS_H
#define FEP_STUDY_EXPERIMENTS_FEPCPAIRS_H

#include "study/experiments/Experiment.h"

namespace fep {

/// The kinds of suite that are compared with ASC suites of the same size.
enum class Contender : uint8_t {
  Fepc,
  /// FEPC suites whose estimates know nothing of the mutants that are faults.
  HeldOut,
  /// The first tests that `fep select` would choose, also without those
  /// mutants.
  Selector,
  /// FEPC suites without the tests that their hit numbers can spare.
  Least,
};

/// The selector is run with this many seeds for its ties. The pairs use the
/// resulting orders in rotation.
inline constexpr size_t SelectorOrders = 5;

struct SuitePair {
  unsigned Size = 0;
  /// How many faults the contender reveals, and how many the ASC suite does.
  unsigned Found = 0, FoundByAsc = 0;
};

/// More of how one side's suites do, as means over a batch's pairs.
struct Detection {
  /// The share of all faults' costs that a suite finds.
  double CostShare = 0;
  /// How many of a suite's tests reveal a fault.
  double Revealers = 0;
};

/// All pairs of one program, method and confidence, on one fault set.
struct PairBatch {
  std::string Program, Method, Faults;
  Contender Kind;
  double Confidence;
  size_t FaultCount;
  std::vector<SuitePair> Pairs = {};
  Detection Own = {}, OfAsc = {};
  /// For FEPC suites: the size at which ASC suites find as many faults on
  /// average.
  size_t EqualSize = 0;
  /// For minimized suites: the mean size and faults before minimizing.
  double WholeSize = 0, WholeFound = 0;
};

/// What a method asks for at one confidence, and the sizes that result.
struct FepcLevel {
  double Confidence;
  /// The hit number for each of `FepcEstimates::Feps`.
  std::vector<uint64_t> HitNumbers;
  /// How many of the hit numbers exceed the tests that the pool has for their
  /// statement.
  size_t Short = 0;
  std::vector<double> Sizes = {};
};

struct FepcEstimates {
  std::string Program, Method;
  /// The FEPs of the statements that have one.
  std::vector<Fraction> Feps = {};
  std::vector<FepcLevel> Levels = {};
};

struct FepcFindings {
  std::vector<PairBatch> Batches;
  /// Those of `Contender::Least`, which have fewer pairs, and tables of their
  /// own.
  std::vector<PairBatch> Minimized;
  std::vector<FepcEstimates> Estimates;
  /// By the program: the cost of its analysis, in runs of a mean test.
  std::map<std::string, double> AnalysisCosts;
};

/// The FEPs that the study goes by, of \p Of's requirements.
std::vector<FepColumn> fepsOf(const StudySubject &Of, const StudyDesign &Plan);

/// Draws the pairs for the program \p Of, and adds them to \p Into.
void drawFepcPairs(const StudySubject &Of, const StudyDesign &Plan,
                   llvm::ArrayRef<FepColumn> Methods, FepcFindings &Into,
                   std::vector<std::string> &Notes);

} // namespace fep

#endif
