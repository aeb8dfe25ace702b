#include "sandbox/CallSupervisor.h"

#include "sandbox/EmulatedRenames.h"
#include "sandbox/Namespaces.h"
#include "sandbox/Privileges.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fmt/core.h>

namespace fep {

llvm::Error Hindrance::toError(const Test &T) const {
  return broken(
      fmt::format("the sandbox keeps test '{}' from {}", T.Name, Cause),
      {"it does that without any mutant, so its verdicts would be wrong",
       Remedy,
       T.isFromPool() ? "or remove its line of the pool: " + T.Line
                      : "or leave it out with --skip-tests"});
}

CallSupervisor::CallSupervisor(const ViewSetup &Setup, View &Files,
                               ExclusiveRunLock &Exclusive,
                               const KernelTables &Outside)
    : Setup(Setup), Files(Files), Outside(Outside) {
  if (Setup.With.trapsWrites())
    Writes.emplace(Setup, Files, Exclusive);
}

TrappedCalls CallSupervisor::beginRun(const Launch &How, const Test &T) {
  IsSeeking = Setup.With.CanTrap &&
              (How.SeeksHindrance || (How.WatchesReads && !How.AuditsWatch));
  if (!Setup.With.CanTrap)
    return {};
  const bool Mappings = IsSeeking && Setup.With.Namespaces;
  WriteGuard *Guard = Writes ? &*Writes : nullptr;
  if (Guard)
    Guard->beginRun(T);
  Network.emplace(Setup, Outside, Watch.emplace(Setup, Files, How.Caps), Guard,
                  IsSeeking);
  Ipc.emplace(Outside, Guard);
  if (!Setup.Lost.empty() && (IsSeeking || How.IsBuild))
    Missed.emplace(Setup.Lost);
  if (How.WatchesReads) {
    Read.emplace();
    noteRead(How.Executable, true);
    if (T.Input)
      noteRead(std::filesystem::path(Setup.WorkFolder) / *T.Input, true);
    if (How.AuditsWatch)
      Audit.emplace();
    return {Audit ? Trapped::Audited : Trapped::All, Mappings};
  }
  // The audit keeps the shell's calls from failing.
  if (Missed) {
    Audit.emplace();
    return {Trapped::Audited, Mappings};
  }
  if (IsSeeking || Guard)
    return {Trapped::Effects, Mappings};
  return {Files.movesFreely() ? Trapped::None : Trapped::Renames};
}

void CallSupervisor::noteRead(const std::string &Path, bool IsOpened) {
  if (!Read || Path.empty())
    return;
  const llvm::StringRef Real = Setup.realName(Path);
  const bool IsDevice =
      Real.starts_with("/dev/") && !Real.starts_with("/dev/shm/");
  if (!Real.starts_with(Setup.Scratch) && !IsDevice &&
      !Real.starts_with("/proc/") && !Real.starts_with("/sys/"))
    (*Read)[Real.str()] |= IsOpened;
}

void CallSupervisor::noteReadBack(llvm::ArrayRef<Access> Wanted) {
  if (!Read || Wanted.empty())
    return;
  const Access &First = Wanted.front();
  const bool Moves = Wanted.size() == 2;
  if (First.Opens && First.mayWrite())
    ReadBack.try_emplace(First.Path);
  else if (const auto Times = ReadBack.find(First.Path);
           Times != ReadBack.end() && (First.Opens || Moves))
    Times->second.push_back(
        std::chrono::steady_clock::now().time_since_epoch() /
        std::chrono::nanoseconds(1));
}

void CallSupervisor::note(std::optional<Hindrance> Found) {
  if (IsSeeking && Found &&
      (!Hindered || (isPretended(*Hindered) && !isPretended(*Found))))
    Hindered = std::move(Found);
}

CallAnswer CallSupervisor::guardWrite(const Access &Wanted) {
  if (!Writes || !Wanted.mayWrite())
    return {};
  CallAnswer Given = Writes->check(Wanted);
  if (Given.Hindered && Setup.isForBuild())
    Refused = Given.Hindered->Cause;
  return Given;
}

CallAnswer CallSupervisor::decideOnFiles(const HeldCall &Call) {
  auto Wanted = accessesOf(Call, Files.exchangeFolder(),
                           Audit && !HasMovedPaths ? &Known : nullptr);
  bool LeadsElsewhere = false;
  for (const Access &Each : Wanted)
    if (Each.mayWrite())
      for (const std::string &Path : {Each.Spelled, Each.Path})
        LeadsElsewhere |= Files.prepareWrite(Path);
  if (LeadsElsewhere) {
    HasMovedPaths = true;
    Wanted = accessesOf(Call, Files.exchangeFolder(), nullptr);
  }
  noteReadBack(Wanted);
  for (const Access &Each : Wanted) {
    HasMovedPaths |= Each.mayWrite() && !Each.Opens;
    if (Each.Spelled.empty())
      Read.reset();
    // A link may come to lead elsewhere, and a folder on the way may be the
    // run's own.
    noteRead(Each.Spelled, Each.Opens);
    noteRead(Each.Path, Each.Opens);
    if (Missed)
      Missed->note(Call, Each);
    if (CallAnswer Given = guardWrite(Each); Given.Result)
      return Given;
  }
  if (IsSeeking)
    note(lackOfAccess(Call, Wanted, Files.exchangeFolder()));
  CallAnswer Given =
      IsSeeking && Watch ? Watch->check(Call, Wanted) : CallAnswer();
  if (!Given.Hindered && !Files.movesFreely() && Wanted.size() == 2 &&
      Files.isOneFileSystem(Wanted[0].Path, Wanted[1].Path))
    return moveForRun(Call, Wanted[0].Path, Wanted[1].Path);
  return Given;
}

CallAnswer CallSupervisor::decide(const HeldCall &Call) {
  const std::optional<Hindrance> Lacked = lackOfPrivilege(Call);
  if (IsSeeking && Lacked && isPretended(*Lacked))
    return {0, Lacked};
  note(Lacked);
  if (Ipc && llvm::is_contained(IpcCalls, Call.Number))
    return Ipc->check(Call);
  const CallAnswer Given = Network ? Network->check(Call) : CallAnswer();
  if (Given.Result && (Writes || Given.Result == 0))
    return Given;
  // With namespaces the kernel refuses it, just as when no call is held.
  note(Given.Hindered);
  return decideOnFiles(Call);
}

void CallSupervisor::answer(int Trap) {
  answerCall(Trap, [&](const HeldCall &Call) {
    ++HeldCalls;
    if (Audit)
      Audit->note(Call);
    CallAnswer Given = decide(Call);
    note(Given.Hindered);
    return Given;
  });
}

void CallSupervisor::look() {
  if (IsSeeking && Setup.With.Namespaces && isNearTaskCap())
    note(Hindrance{
        fmt::format("having {} processes and threads at once", MostTasks),
        UseCopies});
}

void CallSupervisor::report(int Output, Outcome &Result) {
  if (IsSeeking && Watch)
    note(Watch->checkAtEnd(Output));
  if (Network)
    note(Network->checkAtEnd());
  if (Missed)
    if (std::optional<Hindrance> Found = Missed->checkAtEnd())
      Hindered = std::move(Found);
  if (Setup.isForBuild())
    Result.Errors = std::exchange(Refused, "");
  // That signal names the cause by itself.
  if (Result.Status.Signal != SIGXFSZ)
    Result.Hindered = Hindered;
  if (!Audit || Audit->isClean(Result))
    Result.Read = std::move(Read);
  Result.ReadBack = std::move(ReadBack);
  Result.HeldCalls = HeldCalls;
  if (Writes)
    Writes->addChanges(Result.Files);
}

void CallSupervisor::endRun() {
  Audit.reset();
  Missed.reset();
  HasMovedPaths = false;
  Ipc.reset();
  Network.reset();
  Watch.reset();
  Read.reset();
  ReadBack.clear();
  HeldCalls = 0;
  Hindered.reset();
  if (Writes)
    Writes->endRun();
}

} // namespace fep
