// Holds stored verdicts against mutants that are compiled stand-alone, with
// none of the schema's machinery. docs/verify.md gives the rules.

#ifndef FEP_VERIFY_VERIFY_H
#define FEP_VERIFY_VERIFY_H

#include "store/Store.h"

namespace fep {

/// The share of cells that may be excused as undefined.
inline constexpr double MostUndefinedPercent = 1.5;

struct VerifyPlan {
  /// Indices into the store's mutants and tests.
  std::vector<size_t> Mutants;
  std::vector<size_t> Tests;
  /// Added to the link of each program.
  std::vector<std::string> LinkFlags;
  unsigned Jobs = 1;
};

enum class Agreement : uint8_t { Agree, Undefined, Budget, Wrong };

llvm::StringRef name(Agreement Class);

/// How two verdicts compare, before any evidence: never `Undefined`.
Agreement compareVerdicts(Verdict Stored, Verdict StandAlone);

struct CheckedCell {
  const Mutant *Change = nullptr;
  size_t TestIndex = 0;
  Verdict Stored = Verdict::NotRun;
  /// `NotRun` if the mutant does not compile.
  Verdict StandAlone = Verdict::NotRun;
  Agreement Class = Agreement::Agree;
  /// Why the cell is undefined, or what is known about a wrong one.
  std::string Evidence;
};

struct Verification {
  /// The cells of the plan that have a stored verdict, by mutant and then test.
  std::vector<CheckedCell> Cells;

  size_t count(Agreement Class) const;
  double undefinedPercent() const;
  bool passed() const {
    return count(Agreement::Wrong) == 0 &&
           undefinedPercent() <= MostUndefinedPercent;
  }
};

/// The result points into \p Store.
llvm::Expected<Verification> verify(StoreReader &Store, const VerifyPlan &Plan);

} // namespace fep

#endif
