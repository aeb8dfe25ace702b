// The options that set gates, as `fep run`, `fep merge` and `fep check` share
// them.

#ifndef FEP_FEP_GATEOPTIONS_H
#define FEP_FEP_GATEOPTIONS_H

#include "common/Options.h"
#include "results/Gates.h"

namespace fep {

class GateOptions {
public:
  void declare(Options &Declared);
  /// What the command line asks for. Call it after parsing.
  GateSettings settings() const;

private:
  const Options *Line = nullptr;
  double FailUnder = 0;
  std::string Path;
  bool Updates = false;
};

} // namespace fep

#endif
