// What one run found, apart from its verdicts, which are too many to hold.

#ifndef FEP_MODEL_RESULTS_H
#define FEP_MODEL_RESULTS_H

#include "model/Program.h"
#include "model/Provenance.h"
#include "model/Test.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fep {

/// A survivor that compiles to the same code as the original, and so is
/// equivalent, or as an earlier survivor, and so is a duplicate.
struct Twin {
  size_t Mutant = 0;
  /// The first such survivor, or nothing for the original.
  std::optional<size_t> Of;

  bool operator==(const Twin &) const = default;
};

/// What comparing the survivors' code found.
struct Comparison {
  /// In the order of their mutants.
  std::vector<Twin> Twins;
  /// The CPU time that it took, or nothing if it was switched off.
  std::optional<double> Seconds;
  /// Neither time nor a file that it could not read has cut it short.
  bool IsWhole = false;

  bool operator==(const Comparison &) const = default;
};

/// \p Twins among the mutants to which \p PlaceOf gives a new index. Where the
/// first of some duplicates goes, the next takes its place.
std::vector<Twin>
moveTwins(llvm::ArrayRef<Twin> Twins,
          llvm::function_ref<std::optional<size_t>(size_t)> PlaceOf);

/// Why a cell was not taken from an earlier run.
enum class Rerun : uint8_t {
  NewTest,
  NewMutant,
  /// That run left it out.
  NotRun,
  Code,
  File,
  Variable,
  Options,
  Release,
  /// The original does not do what it did.
  Behaviour,
  /// What it depends on is not known.
  Unknown,
};

inline constexpr std::array RerunNames = {
    "new_test",    "new_mutant", "not_run", "code",      "file",
    "environment", "options",    "release", "behaviour", "unknown"};

/// What a run took from earlier ones.
struct Reuse {
  uint64_t Cells = 0;
  /// None if there was no earlier run.
  CountsBy<Rerun, RerunNames> Reruns = {};
  /// The functions, files and variables that those were for, in order.
  std::vector<std::string> Changes = {};

  bool operator==(const Reuse &) const = default;
};

/// A faulty version of the program.
struct Fault {
  std::string Name;
  /// A bit for each of `Results::Tests`, set for those that reveal it.
  llvm::BitVector Tests;
  /// The folder of versions, or the matrix, that it came from.
  std::string Source = {};

  bool operator==(const Fault &) const = default;
};

/// A cell that only `--sanitize` has made a kill.
struct SanitizerKill {
  size_t Mutant = 0, Test = 0;

  auto operator<=>(const SanitizerKill &) const = default;
};

/// The same as the method of `Results`, for a run that has mutants.
inline bool settlesEveryFate(const Provenance &From, bool IsFinished,
                             bool IsComplete) {
  return (IsComplete ||
          (IsFinished && From.StopsAtFirstKill && !From.BudgetSeconds)) &&
         !From.isOfDiff() && !From.Share.Of;
}

struct Results {
  Provenance From;
  Program Subject;
  std::vector<Test> Tests;
  /// One for each of `Tests`.
  std::vector<History> Histories;
  /// Every cell was run, apart from those of tests that were set aside.
  bool Complete = true;
  /// Otherwise the run is going on, or was cut off.
  bool IsFinished = true;
  Comparison Compared;
  Reuse Reused = {};
  /// Those that no test reveals are among them.
  std::vector<Fault> Faults = {};
  /// The files that `fep import` made these results of.
  std::vector<std::string> ImportedFrom = {};

  /// Nothing unless the survivors were tried under sanitizers. The stored rows
  /// do not have these kills.
  std::optional<std::vector<SanitizerKill>> SanitizerKills = {};

  /// Nothing can then be built or run.
  bool isImported() const { return !ImportedFrom.empty(); }

  /// It has all of its program's mutants, and knows of each whether it is
  /// killed.
  bool settlesEveryFate() const {
    return fep::settlesEveryFate(From, IsFinished, Complete) &&
           !Subject.Mutants.empty();
  }

  /// It comes from `fep record`.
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

/// In place of a history that a shard or an unfinished run does not have.
inline constexpr const char *NotInRun = "this run has not had it";

/// A digest of what \p T does, whatever its name and place in the pool. A
/// project's test is known by its name.
uint64_t contentDigest(const Test &T);

} // namespace fep

#endif
