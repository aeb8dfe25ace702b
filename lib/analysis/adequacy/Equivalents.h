// Which mutants no test could kill: those that are proven equivalent,
// and those that a person has marked. A kill overrules both.

#ifndef FEP_ANALYSIS_ADEQUACY_EQUIVALENTS_H
#define FEP_ANALYSIS_ADEQUACY_EQUIVALENTS_H

#include "model/Mark.h"
#include "model/Results.h"
#include "llvm/ADT/DenseMap.h"

namespace fep {

class Equivalents {
public:
  Equivalents() = default;
  /// \p Killed has a bit for each mutant, set if any test of the run kills it.
  Equivalents(const Results &Run, std::vector<Mark> Marks,
              const llvm::BitVector &Killed);

  bool contains(size_t Mutant) const {
    return isProven(Mutant) || markOn(Mutant) != nullptr;
  }
  bool isProven(size_t Mutant) const { return proofOf(Mutant) != Proof::None; }
  Proof proofOf(size_t Mutant) const;
  /// The mark on the mutant, or else on one of its duplicates, or null.
  const Mark *markOn(size_t Mutant) const;

  /// The first survivor that compiles to the same code as \p Mutant. That may
  /// be \p Mutant itself.
  size_t firstAlike(size_t Mutant) const;
  /// The other survivors that compile to the same code as \p Mutant.
  std::vector<size_t> duplicatesOf(size_t Mutant) const;

  llvm::ArrayRef<Mark> marks() const { return Marks; }
  /// The mutant that `marks()[Index]` names, if the run has it.
  std::optional<size_t> marked(size_t Index) const { return Marked[Index]; }
  /// The ids of the marked mutants that a test kills.
  const std::vector<std::string> &refuted() const { return Refuted; }
  /// The ids of the marked mutants that the run does not have.
  const std::vector<std::string> &absent() const { return Absent; }

private:
  /// By the index of their mutant.
  llvm::DenseMap<size_t, Twin> Twins;
  std::vector<Mark> Marks;
  std::vector<std::optional<size_t>> Marked;
  /// For a mutant, the index of the mark that holds for it.
  llvm::DenseMap<size_t, size_t> Standing;
  std::vector<std::string> Refuted;
  std::vector<std::string> Absent;
};

} // namespace fep

#endif
