// Reads fep.toml, which holds what fep cannot detect about a project, and
// defaults for options.

#ifndef FEP_PROJECT_CONFIG_H
#define FEP_PROJECT_CONFIG_H

#include "model/Choice.h"

namespace fep {

inline constexpr const char *ConfigPath = "fep.toml";

/// A table `[[tests]]`: one command, which is a test for each of some files.
struct TestsOfFiles {
  std::string Command;
  /// Patterns of paths from the top of the checkout.
  std::vector<std::string> Files;
  /// Where the table is, as in `fep.toml:3`.
  std::string Place;
};

struct Config {
  /// The name of a build system, or "" to try each one that the checkout has.
  std::string BuildSystem;
  std::vector<std::string> ConfigureOptions;
  /// Shell commands that take the place of the build system's own.
  std::vector<std::string> Build, Test;
  /// These tests follow those of `Test`; see FileTests.h.
  std::vector<TestsOfFiles> PerFile;
  /// Patterns of the names of tests to set aside.
  std::vector<std::string> SkipTests;
  /// Patterns of the files that are test code, and so are not measured.
  std::vector<std::string> TestFiles = defaultTestFiles();
  /// Patterns of the files that are measured though they say they are
  /// generated.
  std::vector<std::string> MeasureGenerated;
  /// `NAME=value` entries for the build and the tests.
  std::vector<std::string> Environment;
  /// Defaults for the options that choose mutants, and for the limits, by the
  /// options' names.
  Settings Choosing;
  std::map<std::string, double> Limits;

  static std::vector<std::string> defaultTestFiles();
};

/// Reads the file at \p Path. Returns the defaults if there is no such file.
llvm::Expected<Config> readConfig(const std::string &Path);

} // namespace fep

#endif
