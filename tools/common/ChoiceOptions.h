// The options that choose mutants, as `fep run` and `fep-mutate` share them.

#ifndef FEP_COMMON_CHOICEOPTIONS_H
#define FEP_COMMON_CHOICEOPTIONS_H

#include "common/Options.h"
#include "model/Choice.h"

namespace fep {

class ChoiceOptions {
public:
  /// Declares them under a heading of their own.
  void declare(Options &Line);

  /// Those on the command line. A repeated list's values are joined.
  Settings given() const;
  /// The choice for the project in the current folder. It refuses a file that
  /// is past the limit.
  llvm::Expected<Choice> choice(uint64_t Seed, Settings Defaults = {}) const;

private:
  std::map<std::string, std::vector<std::string>> Values;
};

} // namespace fep

#endif
