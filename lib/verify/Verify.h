// Checks stored verdicts against mutants that are compiled stand-alone, with
// none of the schema's machinery. docs/verify.md gives the rules.

#ifndef FEP_VERIFY_VERIFY_H
#define FEP_VERIFY_VERIFY_H

#include "store/Store.h"

namespace fep {

struct VerifyPlan {
  /// Indices into the store's mutants and tests. A project's own command runs
  /// all of its tests, whichever are given here.
  std::vector<size_t> Mutants;
  std::vector<size_t> Tests;
  /// Added to the link of a pool's program.
  std::vector<std::string> LinkFlags;
  unsigned Jobs = 1;
};

/// How a stored verdict compares with the stand-alone one. `Undefined`: they
/// differ, and there is evidence of undefined behaviour. `Budget`: a timeout is
/// stored, but the stand-alone mutant passes. `Wrong`: they differ with no such
/// excuse.
enum class Agreement : uint8_t { Agree, Undefined, Budget, Wrong };

llvm::StringRef name(Agreement Class);

/// How two verdicts compare before any evidence is sought. The result is never
/// `Undefined`.
Agreement compareVerdicts(Verdict Stored, Verdict StandAlone);

/// A mutant's verdict on one test, or its fate over all tests.
struct CheckedCell {
  const Mutant *Change = nullptr;
  /// None for a fate.
  std::optional<size_t> TestIndex;
  Verdict Stored = Verdict::NotRun;
  /// `NotRun` if the mutant does not compile.
  Verdict StandAlone = Verdict::NotRun;
  Agreement Class = Agreement::Agree;
  /// Why the cell is undefined, or what is known about a wrong one.
  std::string Evidence;
};

struct Verification {
  /// The cells that have a stored verdict and a stand-alone one, by mutant and
  /// then test.
  std::vector<CheckedCell> Cells;
  /// The fates that both the store and the stand-alone runs settle. None of
  /// them has the class `Budget`.
  std::vector<CheckedCell> Fates;
  /// A project's own test command. Empty for a pool.
  std::string Command;

  bool passed() const;
};

size_t count(llvm::ArrayRef<CheckedCell> Cells, Agreement Class);

/// The result points into \p Store.
llvm::Expected<Verification> verify(StoreReader &Store, const VerifyPlan &Plan);

} // namespace fep

#endif
