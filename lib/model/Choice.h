// Which of a program's mutants the user wants.
//
// Each setting is an option of `fep run` and `fep-mutate`, and a variable in
// the environment of `fep-instrument`: `--per-statement` is FEP_PER_STATEMENT.

#ifndef FEP_MODEL_CHOICE_H
#define FEP_MODEL_CHOICE_H

#include "model/Component.h"
#include "model/Excluded.h"
#include "model/MutantKind.h"
#include "model/Operator.h"
#include <map>
#include <set>
#include <string>

namespace fep {

/// A pattern that includes or excludes files, functions or lines.
struct PlacePattern {
  /// `File`, `Function` or `Lines`.
  Exclusion Kind;
  bool Excludes = false;
  /// The pattern for a file or a function. For lines it is the pattern for
  /// their file, and is empty for any file.
  std::string Glob;
  unsigned FirstLine = 1, LastLine = UINT32_MAX;
  /// The pattern as the user would write it, with its option.
  std::string Shown;
};

/// The text of each setting, by the name of its option without the dashes.
using Settings = std::map<std::string, std::string>;

/// `Choice::Measured` is read from a file. That file's name plus the first
/// suffix names the file of `Choice::Unmeasured`. With the second suffix it
/// names the folder in which the compiler leaves the units of library code.
inline constexpr const char *UnmeasuredSuffix = ".not", *UnitsSuffix = ".units";

/// The list of operators that asks for no mutants.
inline constexpr const char *NoOperators = "none";

struct Choice {
  static constexpr uint64_t DefaultLimit = 1'000'000;

  /// If this is empty, the build has no mutants. It only records histories, and
  /// does so faster.
  std::vector<Operator> Operators;
  Depth Recorded = Depth::Paths;
  std::vector<PlacePattern> Places;
  /// The folder that file patterns are relative to.
  std::string Project = "/";

  std::set<MutantKind> ExcludedKinds;
  /// Patterns of the functions and macros whose calls are left alone.
  std::vector<std::string> ExcludedCalls;

  /// If set, only the code in these files is measured. The paths are absolute.
  std::optional<std::set<std::string, std::less<>>> Measured;
  /// If `Measured` is set, the checkout's other files. A file that is in
  /// neither set was made by the build.
  std::set<std::string, std::less<>> Unmeasured;

  double Percent = 100;
  std::map<Operator, double> PercentByOperator;
  /// The most mutants to keep in all, and of each statement. Zero for no bound.
  uint64_t Count = 0, PerStatement = 0;
  uint64_t Seed = 0;

  /// The most mutants that one unit may have.
  uint64_t Limit = DefaultLimit;
  /// Whether a unit past the limit is an error. Otherwise it is sampled down.
  bool RefusesPastLimit = false;

  /// A test program may include a C file of the library. If this is set, the
  /// functions of that file which the program's own unit never calls are
  /// compiled without their mutants. Whoever sets it must check that no test
  /// needs those; see `Unit::Spared`.
  bool SparesUncalled = false;

  /// The settings that this choice was parsed from.
  Settings Given;

  /// The settings that affect the result, as options such as `--sample=10%`.
  std::vector<std::string> options() const;
  /// The `NAME=value` entries that pass this choice to `fep-instrument`. They
  /// set every variable, so nothing is inherited from the environment.
  std::vector<std::string> environment() const;
};

struct ChoiceOption {
  const char *Name;
  const char *ValueName;
  const char *Help;
};

/// The settings that have options of their own.
std::vector<ChoiceOption> choiceOptions();
/// The environment variable for the setting \p Name.
std::string variableOf(llvm::StringRef Name);

llvm::Expected<Choice> parseChoice(Settings Given);
llvm::Expected<Choice> choiceFromEnvironment();

} // namespace fep

#endif
