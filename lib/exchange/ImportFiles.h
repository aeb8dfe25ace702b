// The files that `fep import` is given, by what they hold.

#ifndef FEP_EXCHANGE_IMPORTFILES_H
#define FEP_EXCHANGE_IMPORTFILES_H

#include "model/Component.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Those that mean something with no word of what they need.
inline constexpr std::array PlainKinds = {
    ComponentKind::Statement, ComponentKind::Function, ComponentKind::Block,
    ComponentKind::Branch};

struct ImportFiles {
  /// The folder of a bundle that has its model.
  std::vector<std::string> Bundles;
  /// Forms of one matrix: `kills`, `verdicts` and `outcomes`.
  std::vector<std::string> Kills;
  PerKind<std::vector<std::string>> Coverage;
  std::vector<std::string> Mutants, Times, Lcov, Faults, SirFaults;
  /// What a folder holds besides.
  std::vector<std::string> PassedOver;

  /// Takes a bundle, the files of a folder or one file, by their names.
  llvm::Error add(const std::string &Path);

  /// All that are to be read.
  std::vector<std::string> all() const;
  bool hasOnlyFaults() const {
    return all().size() == Faults.size() + SirFaults.size();
  }
};

} // namespace fep

#endif
