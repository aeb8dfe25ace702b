// Errors that reach the user: a cause, notes on what to do, and an exit code.

#ifndef FEP_SUPPORT_ERROR_H
#define FEP_SUPPORT_ERROR_H

#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace fep {

enum class ExitCode : uint8_t {
  Done = 0,
  /// A threshold was missed, or `fep verify` found a difference.
  Missed = 1,
  BadInput = 2,
  /// The build failed, or tests fail with no mutant.
  Broken = 3,
};

class Failure : public llvm::ErrorInfo<Failure> {
public:
  Failure(ExitCode Code, std::string Cause, std::vector<std::string> Notes)
      : Code(Code), Cause(std::move(Cause)), Notes(std::move(Notes)) {}

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  static char ID;
  ExitCode Code;
  std::string Cause;
  std::vector<std::string> Notes;
};

llvm::Error badInput(std::string Cause, std::vector<std::string> Notes = {});
llvm::Error broken(std::string Cause, std::vector<std::string> Notes = {});

/// The failure that `errno` describes, as "cannot <Action>: <reason>".
llvm::Error systemError(const std::string &Action);

/// Turns colour on for any terminal but a dumb one, unless `NO_COLOR` has a
/// value.
void decideOnColor();

/// Prints \p E on standard error and returns the exit code that it asks for.
int report(llvm::Error E);

/// Prints a warning on standard error.
void warn(const std::string &Text, const std::vector<std::string> &Notes = {});

} // namespace fep

#endif
