// The commands that a summary ends with.

#ifndef FEP_FEP_NEXTSTEPS_H
#define FEP_FEP_NEXTSTEPS_H

#include "common/CommonOptions.h"
#include "results/Wording.h"
#include "support/Text.h"

namespace fep {

class NextSteps {
public:
  explicit NextSteps(const CommonOptions &Common) : Common(Common) {}

  void suggest(const std::string &Arguments, const char *Gain) {
    Lines.push_back({"  " + printable(Common.commandLine(Arguments)),
                     std::string("# ") + Gain});
  }

  void print(llvm::raw_ostream &OS) const {
    OS << '\n';
    printHeading(OS, "Next");
    printAligned(OS, Lines);
  }

private:
  const CommonOptions &Common;
  std::vector<std::vector<std::string>> Lines;
};

} // namespace fep

#endif
