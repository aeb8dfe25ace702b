// The sandbox of a worker: each run is a child process in the worker's view.

#ifndef FEP_EXECUTE_PROCESSSANDBOX_H
#define FEP_EXECUTE_PROCESSSANDBOX_H

#include "execute/View.h"

namespace fep {

class ProcessSandbox : public Sandbox {
public:
  /// Workers lock \p Turn, a file that they all share, for an exclusive test.
  ProcessSandbox(View &Files, int Turn) : Files(Files), Turn(Turn) {}

  llvm::Expected<Outcome> run(const Launch &How, const Test &T,
                              Watcher MayGoOn) override;

  const std::string &exchangeFolder() const override {
    return Files.exchangeFolder();
  }

private:
  llvm::Expected<Outcome> runFromPool(const Launch &How, const Test &T,
                                      Watcher MayGoOn);
  llvm::Expected<Outcome> runCommand(Launch How, const Test &T,
                                     Watcher MayGoOn);

  View &Files;
  int Turn;
};

} // namespace fep

#endif
