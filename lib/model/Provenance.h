// Where a set of results came from: enough to repeat and to verify them.

#ifndef FEP_MODEL_PROVENANCE_H
#define FEP_MODEL_PROVENANCE_H

#include "model/Excluded.h"
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// The limits on one run of a test.
struct Limits {
  uint64_t StepFloor = 10'000;
  uint64_t StepFactor = 10;
  /// Wall-clock time for the unmutated program on one test.
  double TimeoutSeconds = 60;
  /// Zero for no limit.
  uint64_t MemoryBytes = uint64_t{1} << 30;
  /// The limit on standard output, and on each file that is written.
  uint64_t OutputBytes = uint64_t{64} << 20;
  /// The program has a sanitizer that reserves terabytes of address space. The
  /// sanitizer itself must then enforce the limit on memory.
  bool HasShadowMemory = false;

  /// The steps that a mutant may take where the original took \p Steps.
  uint64_t stepBudget(uint64_t Steps) const {
    return std::max(StepFloor, StepFactor * Steps);
  }

  bool operator==(const Limits &) const = default;
};

/// The limit on memory is fep's own, and not part of any test. So when a kill
/// is confirmed or verified, the mutant gets this multiple of the limit.
inline constexpr uint64_t MemoryFactor = 3;

/// How a checkout was built, as shell commands that run in a copy of it.
struct Recipe {
  /// The build system. Empty for a program that is tested with a pool.
  std::string System;
  std::vector<std::string> Configure;
  /// Commands that build all that the tests need, and run no test. Empty if the
  /// project cannot be built without running them.
  std::vector<std::string> Build;
  std::vector<std::string> Environment;

  bool operator==(const Recipe &) const = default;
};

/// One of several runs that share the work.
struct Shard {
  /// This shard's number, from 1.
  unsigned Number = 1;
  /// The number of shards, or zero if the run was not asked to share.
  unsigned Of = 0;

  bool has(size_t Item) const { return Of == 0 || Item % Of == Number - 1; }
  bool operator==(const Shard &) const = default;
};

/// A file of a checkout that may hold code, and has no part in the score.
struct UnmeasuredFile {
  std::string Path, Reason;

  auto operator<=>(const UnmeasuredFile &) const = default;
};

/// In `Provenance::Choice`, the option for a diff is this prefix and a
/// revision.
inline constexpr const char *DiffOption = "--diff=";

struct Provenance {
  std::string FepVersion;
  /// The folder that source paths are relative to.
  std::string Project;
  /// The project's git commit, if it has one.
  std::string Commit;
  std::string Compiler;
  /// The flags after `--`.
  std::vector<std::string> Flags;
  std::vector<std::string> Operators;
  /// The name that the program runs under: its `argv[0]`.
  std::string ProgramName;
  bool LinkedStatically = false;
  std::string Pool;
  std::string WorkFolder;
  std::string Engine;
  uint64_t Seed = 0;
  Limits Caps;
  /// What could not be measured and why, a sentence each.
  std::vector<std::string> Exclusions;
  /// The options that chose the mutants, as in `--sample=10%`.
  std::vector<std::string> Choice;
  ExcludedCounts Excluded;
  /// The program's C++ and assembly files.
  std::vector<std::string> Unmutated;
  Recipe Built = {};
  /// The checkout's C files that no test loads, apart from test code.
  std::vector<std::string> Unloaded = {};
  /// No test was run on a mutant after its first killer.
  bool StopsAtFirstKill = false;
  /// The time budget for the whole run, if it had one.
  std::optional<double> BudgetSeconds = {};
  /// A digest of what the run was asked to do, or 0.
  uint64_t Fingerprint = 0;
  Shard Share = {};
  /// What every cell depends on, encoded, or "" if that is not known. See
  /// lib/reuse/Footprint.h.
  std::string Basis = {};
  /// What followed `fep` on the command line, if that is known.
  std::vector<std::string> Arguments = {};

  std::vector<UnmeasuredFile> Unmeasured = {};
  /// The paths of the program's files that its build generated.
  std::vector<std::string> MadeByBuild = {};
  /// For a run on a diff: a baseline, or a whole run of the diff's revision,
  /// told which mutants used to be killed.
  bool KnewKillers = false;
  /// Files that git tracks differed from `Commit`, or that is not known.
  bool HasEdits = true;
  /// Ctrl-C ended the run.
  bool WasInterrupted = false;
  /// Each mutant is killed, or has met every test. The matrix may lack cells.
  bool HasEveryFate = false;

  /// Whether the run may have ended before its work did.
  bool mayHaveStopped() const { return BudgetSeconds || WasInterrupted; }

  bool isProject() const { return !Built.System.empty(); }
  /// The options in `Arguments` that leave out mutants or tests, as
  /// `--name=value`.
  std::vector<std::string> narrowingArguments() const;
  /// Whether this run has a narrowing argument that is not among \p Others.
  bool isNarrowerThan(const std::vector<std::string> &Others) const;
  /// Whether the run has only the mutants that a diff affects.
  bool isOfDiff() const {
    return !Choice.empty() && Choice.back().starts_with(DiffOption);
  }

  bool operator==(const Provenance &) const = default;
};

} // namespace fep

#endif
