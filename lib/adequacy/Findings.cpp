#include "adequacy/Findings.h"

#include "llvm/ADT/STLExtras.h"
#include <tuple>

namespace fep {

std::vector<size_t> rankFindings(llvm::ArrayRef<Estimate> Estimates) {
  std::vector<size_t> Findings;
  for (const auto &[Statement, E] : llvm::enumerate(Estimates))
    if (E.State < Status::Adequate &&
        (E.State == Status::Uncovered || E.Equivalents < E.Mutants))
      Findings.push_back(Statement);
  const auto Rank = [&](size_t Statement) {
    const Estimate &E = Estimates[Statement];
    const Fraction Met = E.State == Status::Short
                             ? Fraction{E.Tests, E.HitNumber.value_or(1)}
                             : Fraction{};
    return std::tuple(E.State, Met.value(), -static_cast<int64_t>(E.Mutants),
                      Statement);
  };
  llvm::sort(Findings, [&](size_t A, size_t B) { return Rank(A) < Rank(B); });
  return Findings;
}

std::optional<size_t> tellingSurvivor(const Program &Subject,
                                      const Tally &Counts,
                                      llvm::ArrayRef<Estimate> Estimates) {
  // A survivor is least likely to be equivalent when it changed a value and
  // its whole statement goes unobserved. A deletion is the easiest to grasp.
  const auto Interest = [&](size_t Index) {
    const Mutant &M = Subject.Mutants[Index];
    const Estimate Owner = M.Owner ? Estimates[*M.Owner] : Estimate();
    return std::tuple(Counts.furthest(Index), Owner.State == Status::Unobserved,
                      M.Operator == "SSDL",
                      -Owner.Fep.value_or(Fraction{1, 1}).value(),
                      Owner.Mutants);
  };
  std::optional<size_t> Best;
  for (size_t Index = 0; Index < Subject.Mutants.size(); ++Index)
    if (Counts.fate(Index) == Fate::Survived &&
        (!Best || Interest(Index) > Interest(*Best)))
      Best = Index;
  return Best;
}

} // namespace fep
