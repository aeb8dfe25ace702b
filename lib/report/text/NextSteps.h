// The list of suggested commands that a summary ends with.

#ifndef FEP_REPORT_TEXT_NEXTSTEPS_H
#define FEP_REPORT_TEXT_NEXTSTEPS_H

#include "results/FollowUp.h"
#include "results/Wording.h"
#include "support/Text.h"

namespace fep {

class NextSteps {
public:
  /// The commands are for the store in the folder \p Store.
  explicit NextSteps(std::string Store) : Store(std::move(Store)) {}

  /// Adds `fep <Arguments>`, with \p Gain as a comment on what it shows.
  void suggest(const std::string &Arguments, const char *Gain) {
    Lines.push_back({"  " + printable(followUp(Arguments, Store)),
                     std::string("# ") + Gain});
  }

  void print(llvm::raw_ostream &OS) const {
    OS << '\n';
    printHeading(OS, "Next");
    printAligned(OS, Lines);
  }

private:
  std::string Store;
  std::vector<std::vector<std::string>> Lines;
};

} // namespace fep

#endif
