// The faults that suites are judged on (Chen, section 4.3.6).

#ifndef FEP_STUDY_EXPERIMENTS_FAULTSETS_H
#define FEP_STUDY_EXPERIMENTS_FAULTSETS_H

#include "study/experiments/StudySubject.h"

namespace fep {

inline constexpr const char *OriginalSet = "original";
inline constexpr std::array FaultSetNames = {OriginalSet, "mutation", "tough"};

class FaultSet {
public:
  /// \p Name picks the set. `original` is the real faults, whether or not a
  /// test reveals them. `mutation` is 200 random killed mutants. `tough` is 200
  /// random mutants whose own FEP is above 0 and below 0.2. A set may have
  /// fewer, or be empty.
  FaultSet(const StudySubject &Of, llvm::StringRef Name, uint64_t Seed);

  /// A bit for each fault that \p Tests reveal.
  llvm::BitVector foundBy(llvm::ArrayRef<unsigned> Tests) const;
  /// How often \p Tests reveal a fault, and the share of all costs that the
  /// revealed faults have.
  size_t revelationsBy(llvm::ArrayRef<unsigned> Tests) const;
  double costShareOf(const llvm::BitVector &Found) const;
  /// For each fault that \p Order reveals, the position of the first test that
  /// does.
  std::vector<size_t> firstRevelations(llvm::ArrayRef<unsigned> Order) const;
  bool isOfMutants() const { return Name != OriginalSet; }
  /// A note that says why the set is empty.
  std::string absence(const StudySubject &Of) const;

  std::string Name;
  /// Indices into `StudySubject::Known`.
  std::vector<unsigned> Items;

private:
  std::vector<llvm::BitVector> ByTest;
  std::vector<unsigned> CountsByTest;
  /// They sum to 1, unless all are 0.
  std::vector<double> Costs;
};

} // namespace fep

#endif
