// Reads a file of tests: its cases as scenarios, the way in which it declares
// and registers a case, and the style of its assertions.

#ifndef FEP_GENERATE_SCENARIO_TESTREADER_H
#define FEP_GENERATE_SCENARIO_TESTREADER_H

#include "generate/scenario/Scenario.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

/// Fills in \p File, which has its `Source` and `Command`. \p Library has the
/// names of the measured functions. A file that does not parse gets no
/// scenarios.
void readTestFile(TestFile &File, const llvm::StringSet<> &Library);

struct Complaint {
  /// Where it is in the parsed text.
  unsigned Offset = 0;
  bool IsError = false;
  std::string Message;
};

/// What the compiler says of \p Text as the input of \p Command, with the
/// warnings of that command and those about unused or unset variables.
std::vector<Complaint> complaintsAbout(const Compilation &Command,
                                       llvm::StringRef Text);

} // namespace fep

#endif
