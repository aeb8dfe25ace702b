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
  Trapped beginRun(const Launch &How, const Test &T);
  /// Ends the call that \p Trap holds.
  void answer(int Trap);
  /// For every few milliseconds of the run.
  void look();
  /// Fills in what was learnt. \p Output was the run's standard output. A
  /// build's `Errors` tell the last write that it was refused.
  void report(int Output, Outcome &Result);
  /// No process of the run may be alive.
  void endRun();

private:
  CallAnswer decide(const HeldCall &Call);
  CallAnswer decideOnFiles(const HeldCall &Call);
  CallAnswer guardWrite(const Access &Wanted);
  void noteRead(const std::string &Path, bool IsOpened);
  void note(std::optional<Hindrance> Found);

  const ViewSetup &Setup;
  View &Files;
  const KernelTables &Outside;
  std::optional<WriteGuard> Writes;
  /// Every run starts from the same files, and a test's mutants read much the
  /// same.
  KnownPaths Known;

  // The rest is of the run in hand.
  bool IsSeeking = false;
  /// It may have made, moved or removed a link or a folder.
  bool HasMovedPaths = false;
  std::optional<FileWatch> Watch;
  std::optional<NetworkGuard> Network;
  std::optional<IpcGuard> Ipc;
  std::optional<CallAudit> Audit;
  std::optional<LostWriteWatch> Missed;
  /// What the guard of writes last kept a build from.
  std::string Refused;
  /// While all can be seen.
  std::optional<Reads> Read;
  std::optional<Hindrance> Hindered;
};

} // namespace fep

#endif
