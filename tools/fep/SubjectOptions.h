// The options that name a program and its tests, as `fep run` and `fep record`
// share them.

#ifndef FEP_FEP_SUBJECTOPTIONS_H
#define FEP_FEP_SUBJECTOPTIONS_H

#include "common/CommonOptions.h"
#include "run/Request.h"

namespace fep {

class SubjectOptions {
public:
  explicit SubjectOptions(MeasureRequest &Into) : Request(Into) {}

  void declare(Options &Declared);
  void declareLimits(Options &Declared);

  /// Checks the options, and completes the request from them and from fep.toml.
  /// Only `MeasureRequest::Wanted` is left to the caller.
  llvm::Error read(const CommonOptions &Common);
  /// `--program` or `--build` if the user has built the subject, and otherwise
  /// "".
  std::string builtBy() const;

private:
  llvm::Error checkUsage() const;
  void applyLimits();

  MeasureRequest &Request;
  const Options *Line = nullptr;
  std::vector<std::string> ConfigureOptions;
  std::vector<std::string> SkipTests;
  uint64_t MemoryMegabytes = Limits().MemoryBytes >> 20;
  uint64_t OutputMegabytes = Limits().OutputBytes >> 20;
};

} // namespace fep

#endif
