// What every tool and command shares: the common options, and the exit status.

#ifndef FEP_COMMON_COMMONOPTIONS_H
#define FEP_COMMON_COMMONOPTIONS_H

#include "analysis/adequacy/HitNumber.h"
#include "common/Options.h"
#include "results/FollowUp.h"
#include "support/Error.h"
#include "support/Format.h"

namespace fep {

/// The cores that this process may use.
unsigned everyCore();

struct CommonOptions {
  std::string Store = DefaultStore;
  Format Output = Format::Text;
  unsigned Jobs = everyCore();
  uint64_t Seed = 0;
  /// The command line, without the tool's name.
  std::vector<std::string> Arguments = {};

  /// Declares `--store`, `--format`, `--jobs` and `--seed`, under a heading of
  /// their own.
  void declare(Options &Line);
  /// Declares `--format` alone.
  void declareFormat(Options &Line);
};

/// An option whose value is a time such as `90s`.
void declareTime(Options &Line, const Options::Spelling &S,
                 std::optional<double> &Seconds);
/// `--confidence C`.
void declareConfidence(Options &Line, const std::string &Help,
                       Fraction &Confidence);

/// What `main` returns for \p Result. Reports its error, or a failure to write
/// standard output.
int exitStatus(llvm::Expected<ExitCode> Result);

} // namespace fep

#endif
