// The sandbox of a worker: each run is a child process in the worker's view.

#ifndef FEP_EXECUTE_PROCESSSANDBOX_H
#define FEP_EXECUTE_PROCESSSANDBOX_H

#include "execute/View.h"

namespace fep {

class ProcessSandbox : public Sandbox {
public:
  explicit ProcessSandbox(View &Files) : Files(Files) {}

  llvm::Expected<Outcome> run(const Launch &How, const Test &T,
                              Watcher MayGoOn) override;

  const std::string &exchangeFolder() const override {
    return Files.exchangeFolder();
  }

private:
  View &Files;
};

} // namespace fep

#endif
