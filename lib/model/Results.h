// What one run found, apart from its verdicts, which are too many to hold.

#ifndef FEP_MODEL_RESULTS_H
#define FEP_MODEL_RESULTS_H

#include "model/Program.h"
#include "model/Provenance.h"
#include "model/Test.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace fep {

/// How a mutant is known to be equivalent. The store keeps these numbers.
enum class Proof : uint8_t {
  None = 0,
  /// Its function compiles to the original's code.
  SameCode = 1,
  /// Z3 has shown that its function, which has no loop, does what the original
  /// does.
  Solver = 2,
  /// Z3 has shown that for each trip of the function's loops.
  Induction = 3,
};

/// A survivor that compiles to the same code as the original is equivalent. One
/// that compiles to the same code as an earlier survivor is a duplicate. Either
/// is a twin.
struct Twin {
  size_t Mutant = 0;
  /// The first survivor with the same code, or nothing if the code is the
  /// original's.
  std::optional<size_t> Of;
  /// This counts only if there is no `Of`.
  Proof How = Proof::SameCode;

  bool operator==(const Twin &) const = default;
};

/// What comparing the survivors' code found.
struct Comparison {
  /// The twins, in the order of their mutants.
  std::vector<Twin> Twins;
  /// The CPU time that the comparison took, or nothing if it was switched off.
  std::optional<double> Seconds;
  /// The comparison was not cut short by its deadline or by a file that it
  /// could not read.
  bool IsWhole = false;

  bool operator==(const Comparison &) const = default;
};

/// Renumbers \p Twins after mutants were moved or removed. \p PlaceOf gives a
/// mutant's new index, or nothing if it was removed. If the first of a set of
/// duplicates is removed, the next takes its place.
std::vector<Twin>
moveTwins(llvm::ArrayRef<Twin> Twins,
          llvm::function_ref<std::optional<size_t>(size_t)> PlaceOf);

/// Makes each mutant of \p Proofs, and each of its duplicates, a twin of the
/// original.
void addProofs(std::vector<Twin> &Twins, const std::map<size_t, Proof> &Proofs);

/// A test that `fep generate` found, and that kills a mutant which lives in the
/// run.
struct Suggestion {
  std::string MutantId;
  /// The pool that the test was written to, and the test's line with no
  /// comment.
  std::string Pool, Line;

  bool operator==(const Suggestion &) const = default;
};

/// Why a cell was not taken from an earlier run.
enum class Rerun : uint8_t {
  NewTest,
  NewMutant,
  /// The earlier run left the cell out.
  NotRun,
  Code,
  File,
  Variable,
  Options,
  Release,
  /// The original behaves differently on the test than it did.
  Behaviour,
  /// What the cell depends on is not known.
  Unknown,
};

inline constexpr std::array RerunNames = {
    "new_test",    "new_mutant", "not_run", "code",      "file",
    "environment", "options",    "release", "behaviour", "unknown"};

/// What a run took from earlier ones.
struct Reuse {
  uint64_t Cells = 0;
  /// The cells that were not reused, by reason. All counts are zero if there
  /// was no earlier run.
  CountsBy<Rerun, RerunNames> Reruns = {};
  /// The changed functions, files and variables that caused the reruns, in
  /// order.
  std::vector<std::string> Changes = {};

  bool operator==(const Reuse &) const = default;
};

/// A faulty version of the program.
struct Fault {
  std::string Name;
  /// A bit for each of `Results::Tests`, set for the tests that reveal the
  /// fault.
  llvm::BitVector Tests;
  /// The folder of versions, or the matrix, that the fault came from.
  std::string Source = {};

  bool operator==(const Fault &) const = default;
};

/// A cell that is a kill only under `--sanitize`.
struct SanitizerKill {
  size_t Mutant = 0, Test = 0;

  auto operator<=>(const SanitizerKill &) const = default;
};

/// `Results::settlesEveryFate` for callers that have no `Results`. It assumes
/// that the run has mutants.
inline bool settlesEveryFate(const Provenance &From, bool IsFinished,
                             bool IsComplete) {
  const bool HasFates =
      From.HasEveryFate || (From.StopsAtFirstKill && !From.mayHaveStopped());
  return (IsComplete || (IsFinished && HasFates)) && !From.isOfDiff() &&
         !From.Share.Of;
}

struct Results {
  Provenance From;
  Program Subject;
  std::vector<Test> Tests;
  /// One for each of `Tests`.
  std::vector<History> Histories;
  /// Every cell was run, apart from those of tests that were set aside.
  bool Complete = true;
  /// False if the run is still going on, or was cut off.
  bool IsFinished = true;
  Comparison Compared;
  Reuse Reused = {};
  /// The faulty versions, including those that no test reveals.
  std::vector<Fault> Faults = {};
  /// The files that `fep import` read these results from.
  std::vector<std::string> ImportedFrom = {};

  /// Unset unless the survivors were tried under sanitizers. The stored rows do
  /// not have these kills.
  std::optional<std::vector<SanitizerKill>> SanitizerKills = {};

  /// Sorted by the ids of their mutants.
  std::vector<Suggestion> Suggestions = {};

  /// The suggestion for the mutant at \p Index, or null.
  const Suggestion *suggestionFor(size_t Index) const;

  /// Imported results have nothing that can be built or run.
  bool isImported() const { return !ImportedFrom.empty(); }

  /// Whether the run has all of its program's mutants, and knows for each
  /// whether it is killed.
  bool settlesEveryFate() const {
    return fep::settlesEveryFate(From, IsFinished, Complete) &&
           !Subject.Mutants.empty();
  }

  /// Whether the run stopped with cells undone, which another run would fill.
  bool isCutShort() const {
    return !Complete && !isImported() && !From.Share.Of &&
           (!IsFinished || From.mayHaveStopped());
  }

  /// Whether the results come from `fep record`, and so have no mutants.
  bool hasOnlyHistories() const { return From.Operators.empty(); }

  bool takesPart(size_t TestIndex) const {
    return Histories[TestIndex].SetAside.empty();
  }

  /// The names of the tests that take no part.
  std::vector<std::string> setAside() const;

  /// For each test, whether it runs a whole program whose cases take part.
  llvm::BitVector wholePrograms() const;

  bool operator==(const Results &) const = default;
};

/// The `History::SetAside` of a test that a shard or an unfinished run has not
/// run.
inline constexpr const char *NotInRun = "this run has not had it";
/// The `History::SetAside` of a test that waits for all the others.
inline constexpr const char *PutLast =
    "it would take most of the budget, and has not been run yet";

/// A digest of the input and arguments of \p T, which ignores its name and its
/// place in the pool. For a project's test it is a digest of the name.
uint64_t contentDigest(const Test &T);

} // namespace fep

#endif
