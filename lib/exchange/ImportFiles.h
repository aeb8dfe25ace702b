// The files that `fep import` is given, by what they hold.

#ifndef FEP_EXCHANGE_IMPORTFILES_H
#define FEP_EXCHANGE_IMPORTFILES_H

#include "model/Component.h"
#include "llvm/Support/Error.h"

namespace fep {

/// The kinds of component that a bare matrix can give. The other kinds, such as
/// def-use pairs, mean nothing without the components that they refer to.
inline constexpr std::array PlainKinds = {
    ComponentKind::Statement, ComponentKind::Function, ComponentKind::Block,
    ComponentKind::Branch};

struct ImportFiles {
  /// The folders that have a `model.json`.
  std::vector<std::string> Bundles;
  /// Forms of the same matrix of tests by mutants: `kills`, `verdicts` and
  /// `outcomes`.
  std::vector<std::string> Kills;
  PerKind<std::vector<std::string>> Coverage;
  std::vector<std::string> Mutants, Times, Lcov, Faults, SirFaults;
  /// The files in a given folder whose names do not say what they hold. They
  /// are not read.
  std::vector<std::string> PassedOver;

  /// Adds a bundle, the files of a folder, or one file. A file's name decides
  /// which list it joins.
  llvm::Error add(const std::string &Path);

  /// Every bundle and file that is to be read.
  std::vector<std::string> all() const;
  bool hasOnlyFaults() const {
    return all().size() == Faults.size() + SirFaults.size();
  }
};

} // namespace fep

#endif
