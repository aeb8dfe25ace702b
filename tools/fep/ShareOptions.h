// The options by which `fep run` shares its work among machines.

#ifndef FEP_FEP_SHAREOPTIONS_H
#define FEP_FEP_SHAREOPTIONS_H

#include "common/CommonOptions.h"
#include "run/Request.h"

namespace fep {

class ShareOptions {
public:
  explicit ShareOptions(MeasureRequest &Request) : Request(Request) {}

  void declare(Options &Declared);
  llvm::Error check() const;

  /// A Slurm task runs the same command line that submitted it. If this process
  /// is such a task, this turns the request into that task's shard and returns
  /// true.
  bool becomeTask(const CommonOptions &Common);
  bool submits() const { return Tasks > 0; }
  /// Runs the shards on Slurm, and merges them into the store.
  llvm::Error runAll(const CommonOptions &Common) const;

private:
  MeasureRequest &Request;
  const Options *Line = nullptr;
  unsigned Tasks = 0;
  std::vector<std::string> SlurmOptions;
};

} // namespace fep

#endif
