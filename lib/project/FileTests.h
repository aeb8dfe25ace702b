// Makes tests of one command and a pattern of files, as fep.toml gives them:
//
//   [[tests]]
//   command = "./parse {} | diff - {.}.out"
//   files = "tests/*.json"
//
// `{}` stands for a file's path, and `{.}` for that path without its suffix.

#ifndef FEP_PROJECT_FILETESTS_H
#define FEP_PROJECT_FILETESTS_H

#include "project/Config.h"

namespace fep {

/// Fails if \p Table lacks something, or could not be filled in safely.
llvm::Error checkTable(const TestsOfFiles &Table);

/// The command of \p Table for the file \p Path, which is quoted for the shell.
std::string commandForFile(const TestsOfFiles &Table, std::string Path);

/// Returns \p Settings with a command in `Test` for each file of \p Checkout
/// that a table names. Fails if a pattern matches no file.
llvm::Expected<Config> withFileTests(Config Settings,
                                     const std::string &Checkout);

} // namespace fep

#endif
