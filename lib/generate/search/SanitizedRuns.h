// Runs an original that was built with sanitizers, and names its fault.

#ifndef FEP_GENERATE_SEARCH_SANITIZEDRUNS_H
#define FEP_GENERATE_SEARCH_SANITIZEDRUNS_H

#include "model/Program.h"
#include "sandbox/Sandbox.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace fep {

/// The fault of a run that had to be stopped.
inline constexpr const char *HangFault = "a hang";

class SanitizedRuns {
public:
  /// \p Subject must outlive this object. \p UsualSeconds is the time of the
  /// slowest test.
  SanitizedRuns(const Program &Subject, Launch How, double UsualSeconds);

  llvm::Expected<Outcome> run(Sandbox &Box, const Test &T) const;
  /// Such as `heap-buffer-overflow at list.c:40`, or "" if \p Run shows none.
  std::string faultIn(const Outcome &Run) const;

private:
  std::string placeOfReport(llvm::StringRef Errors) const;

  const Program &Subject;
  Launch How;
  double MostSeconds;
  std::shared_ptr<llvm::symbolize::LLVMSymbolizer> Symbols;
};

} // namespace fep

#endif
