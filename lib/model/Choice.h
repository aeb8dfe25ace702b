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

/// Names files, functions or lines.
struct PlacePattern {
  /// `File`, `Function` or `Lines`.
  Exclusion Kind;
  bool Excludes = false;
  /// For lines, that of their file, which may be empty.
  std::string Glob;
  unsigned FirstLine = 1, LastLine = UINT32_MAX;
  /// As the user would write it, with its option.
  std::string Shown;
};

/// Settings as text, by their options' names without the dashes.
using Settings = std::map<std::string, std::string>;

/// Follow the name of the file of `Choice::Measured`: that of
/// `Choice::Unmeasured`, and the folder in which the compiler leaves the units
/// of library code.
inline constexpr const char *UnmeasuredSuffix = ".not", *UnitsSuffix = ".units";

/// The list of operators that asks for no mutants.
inline constexpr const char *NoOperators = "none";

struct Choice {
  static constexpr uint64_t DefaultLimit = 1'000'000;

  /// With none, the build only records histories, and does so faster.
  std::vector<Operator> Operators;
  Depth Recorded = Depth::Paths;
  std::vector<PlacePattern> Places;
  /// The folder that patterns of files start from.
  std::string Project = "/";

  std::set<MutantKind> ExcludedKinds;
  /// Patterns of the functions and macros whose calls are left alone.
  std::vector<std::string> ExcludedCalls;

  /// The absolute paths of the only files whose code is measured at all.
  std::optional<std::set<std::string, std::less<>>> Measured;
  /// With those, the checkout's other files. The build has made all the rest.
  std::set<std::string, std::less<>> Unmeasured;

  double Percent = 100;
  std::map<Operator, double> PercentByOperator;
  /// Zero for no bound.
  uint64_t Count = 0, PerStatement = 0;
  uint64_t Seed = 0;

  /// On the mutants of one unit.
  uint64_t Limit = DefaultLimit;
  /// A unit past the limit is an error, and is not sampled down.
  bool RefusesPastLimit = false;

  /// What it was made from.
  Settings Given;

  /// The settings that bear on the result, as in `--sample=10%`.
  std::vector<std::string> options() const;
  /// Gives `fep-instrument` this choice, whatever the environment holds.
  std::vector<std::string> environment() const;
};

struct ChoiceOption {
  const char *Name;
  const char *ValueName;
  const char *Help;
};

/// The settings that have options of their own.
std::vector<ChoiceOption> choiceOptions();
/// The variable of the setting \p Name.
std::string variableOf(llvm::StringRef Name);

llvm::Expected<Choice> parseChoice(Settings Given);
llvm::Expected<Choice> choiceFromEnvironment();

} // namespace fep

#endif
