// The sandbox of a worker: each run is a child process in the worker's view.

#ifndef FEP_SANDBOX_PROCESSSANDBOX_H
#define FEP_SANDBOX_PROCESSSANDBOX_H

#include "sandbox/CallSupervisor.h"
#include "sandbox/Spawn.h"

namespace fep {

class ProcessSandbox : public Sandbox {
public:
  /// \p Socket leads to fep.
  ProcessSandbox(const ViewSetup &Setup, View &Files,
                 ExclusiveRunLock &Exclusive, const KernelTables &Outside,
                 int Socket);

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
  /// Runs \p T with its output in a pipe. \p Others holds two descriptors:
  /// standard input, and where standard error goes if it is not read with the
  /// output.
  llvm::Expected<Outcome> runThroughPipe(const Launch &How, const Test &T,
                                         std::array<int, 2> Others,
                                         Watcher MayGoOn);
  /// Reads from `Pipe` into `Piped`. Returns false if the pipe was empty.
  bool drainPipe();
  /// Runs a process to its end, and then ends all that it started.
  llvm::Expected<Outcome> runProcess(const Launch &How, const Test &T,
                                     std::array<int, 3> Streams,
                                     Watcher MayGoOn);
  /// Waits for \p Child to end, and answers its held calls meanwhile. Returns
  /// false if \p Child must be stopped.
  bool waitFor(const Process &Child, double Start, Watcher MayGoOn);
  /// Lets the build \p Child clean up, and answers its held calls meanwhile.
  void windDown(const Process &Child);

  const ViewSetup &Setup;
  View &Files;
  ExclusiveRunLock &Exclusive;
  CallSupervisor Calls;
  /// A socket whose closing stops the run, or -1 if the keeper sees to that.
  int Caller;
  /// The output of the current run, if it goes through a pipe.
  Descriptor Pipe;
  std::string Piped;
};

} // namespace fep

#endif
