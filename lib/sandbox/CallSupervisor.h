// Answers the held calls of a worker's runs, and so learns what each run read
// and what the sandbox kept from it.
//
// With namespaces the kernel confines a run, and most runs have no call held.
// Without them, every run's effects are held, and the guards refuse them.

#ifndef FEP_SANDBOX_CALLSUPERVISOR_H
#define FEP_SANDBOX_CALLSUPERVISOR_H

#include "sandbox/CallAudit.h"
#include "sandbox/IpcGuard.h"
#include "sandbox/LostWrites.h"
#include "sandbox/NetworkGuard.h"

namespace fep {

class CallSupervisor {
public:
  CallSupervisor(const ViewSetup &Setup, View &Files,
                 ExclusiveRunLock &Exclusive, const KernelTables &Outside);

  /// Returns which calls of the run must be held.
  TrappedCalls beginRun(const Launch &How, const Test &T);
  /// Takes the call that \p Trap holds, and answers it.
  void answer(int Trap);
  /// Checks whether the run nears the cap on processes. Call this every few
  /// milliseconds.
  void look();
  /// Adds to \p Result what was learnt of the run. \p Output was the run's
  /// standard output. For a build, `Result.Errors` gets the last write that was
  /// refused.
  void report(int Output, Outcome &Result);
  /// Cleans up after the run. No process of the run may be alive.
  void endRun();

private:
  CallAnswer decide(const HeldCall &Call);
  CallAnswer decideOnFiles(const HeldCall &Call);
  CallAnswer guardWrite(const Access &Wanted);
  void noteRead(const std::string &Path, bool IsOpened);
  void noteReadBack(llvm::ArrayRef<Access> Wanted);
  void note(std::optional<Hindrance> Found);

  const ViewSetup &Setup;
  View &Files;
  const KernelTables &Outside;
  std::optional<WriteGuard> Writes;
  /// Where paths lead. This is kept between runs, since every run starts from
  /// the same files, and a test's mutants read much the same paths.
  KnownPaths Known;

  // The remaining fields describe the current run.
  bool IsSeeking = false;
  /// The run may have made, moved or removed a link or a folder, so `Known`
  /// does not hold for it.
  bool HasMovedPaths = false;
  std::optional<FileWatch> Watch;
  std::optional<NetworkGuard> Network;
  std::optional<IpcGuard> Ipc;
  std::optional<CallAudit> Audit;
  std::optional<LostWriteWatch> Missed;
  /// The last write of a build that `Writes` refused, as the cause of a
  /// hindrance.
  std::string Refused;
  /// The paths that the run has asked about. This is reset once a path cannot
  /// be seen.
  std::optional<Reads> Read;
  decltype(Outcome::ReadBack) ReadBack;
  std::optional<Hindrance> Hindered;
  uint64_t HeldCalls = 0;
};

} // namespace fep

#endif
