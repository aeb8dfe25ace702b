// The options by which `fep generate` writes a pool from a specification or a
// profile.

#ifndef FEP_TOOLS_FEP_DESCRIPTIONOPTIONS_H
#define FEP_TOOLS_FEP_DESCRIPTIONOPTIONS_H

#include "Commands.h"

namespace fep {

class DescriptionOptions {
public:
  void declare(Options &Declared);
  bool isGiven() const;
  /// \p Output is the pool to write, or "".
  llvm::Error run(const std::string &Output, const CommonOptions &Common) const;

private:
  llvm::Error checkUsage(const std::string &Output) const;

  const Options *Line = nullptr;
  std::string SpecificationPath, ProfilePath;
  bool IsPairwise = false;
  uint64_t Count = 1000;
};

} // namespace fep

#endif
