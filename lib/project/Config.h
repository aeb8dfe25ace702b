// fep.toml: what fep cannot detect about a project, and defaults for options.

#ifndef FEP_PROJECT_CONFIG_H
#define FEP_PROJECT_CONFIG_H

#include "model/Choice.h"

namespace fep {

inline constexpr const char *ConfigPath = "fep.toml";

struct Config {
  /// Empty to try each that the checkout has.
  std::string BuildSystem;
  std::vector<std::string> ConfigureOptions;
  /// Shell commands that take the place of the build system's own.
  std::vector<std::string> Build, Test;
  /// Patterns of names.
  std::vector<std::string> SkipTests;
  /// Patterns of the files that are not measured.
  std::vector<std::string> TestFiles = defaultTestFiles();
  /// Patterns of the files that are measured though they say they are
  /// generated.
  std::vector<std::string> MeasureGenerated;
  /// `NAME=value` entries for the build and the tests.
  std::vector<std::string> Environment;
  /// By their options' names.
  Settings Choosing;
  std::map<std::string, double> Limits;

  static std::vector<std::string> defaultTestFiles();
};

/// The defaults, if there is no file at \p Path.
llvm::Expected<Config> readConfig(const std::string &Path);

} // namespace fep

#endif
