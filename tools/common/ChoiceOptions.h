// The options that choose mutants, as `fep run` and `fep-mutate` share them.

#ifndef FEP_COMMON_CHOICEOPTIONS_H
#define FEP_COMMON_CHOICEOPTIONS_H

#include "common/Options.h"
#include "model/Choice.h"

namespace fep {

class ChoiceOptions {
public:
  /// Declares the options under a heading of their own.
  void declare(Options &Line);

  /// The options that were on the command line. The values of a repeated option
  /// are joined with commas.
  Settings given() const;
  /// The choice of mutants for the project in the current folder. \p Defaults
  /// fill in the options that were not given. With this choice, a unit that has
  /// more mutants than the limit is an error.
  llvm::Expected<Choice> choice(uint64_t Seed, Settings Defaults = {}) const;

private:
  std::map<std::string, std::vector<std::string>> Values;
};

} // namespace fep

#endif
