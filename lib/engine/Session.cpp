#include "engine/Session.h"

#include "engine/FairClock.h"
#include "engine/Refusal.h"
#include "engine/Shortcuts.h"
#include "engine/Stack.h"
#include "engine/Survey.h"
#include "sandbox/FakedCalls.h"
#include "support/Beacon.h"
#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Variables.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>

namespace fep {

static std::string serialize(const SessionPlan &Plan, const Target &Program,
                             const Test &T, fep_session &Header) {
  std::string Bytes(sizeof Header, 0);
  const auto Append = [&](const auto &Items, uint64_t &Offset,
                          uint64_t &Count) {
    Offset = Bytes.size();
    Count = Items.size();
    Bytes.append(reinterpret_cast<const char *>(Items.data()),
                 Items.size() * sizeof *Items.data());
  };
  Header = {};
  Header.version = FEP_PROTOCOL_VERSION;
  Header.mode = Plan.Mode;
  Header.clock = {static_cast<int64_t>(Plan.Budget), 1};
  Header.supervisor = ::getpid();

  Header.original_steps = Plan.OriginalSteps;
  Header.opens_functions = Plan.OpensFunctions || Plan.Mode == FEP_RECORD;
  Header.is_placebo = Plan.IsPlacebo;
  Header.shortcuts =
      Program.Shortcuts & ~(Plan.StopsAtFailure ? 0 : FEP_STOP_AT_FAILURE);
  Header.compares_files = T.isFromPool() || Plan.Mode == FEP_FORECAST;
  Header.deepens_stack = Program.DeepensStack;
  Header.patience_ms = static_cast<uint32_t>(1000 * Plan.PatienceSeconds);
  for (const uint16_t Track : Plan.Tracks)
    Header.tracks[Track] = 1;
  if (!Plan.Search.empty())
    Append(Plan.Search, Header.search, Header.search_size);
  Append(Plan.Units, Header.units, Header.unit_count);
  Append(Plan.Cases, Header.cases, Header.case_count);
  Append(Plan.SettledRuns, Header.settled_runs, Header.settled_run_count);
  Header.case_results = Bytes.size();
  Bytes.append(fep_case_results_size(Plan.Cases.size()), 0);
  Append(Plan.Entries, Header.entries, Header.entry_count);
  Append(Plan.Leader, Header.leader, Header.leader_count);
  Append(Plan.Siblings, Header.siblings, Header.variant_count);
  // Only an engine that splits needs the original's output. In the other modes
  // the sandbox compares it.
  Append(Plan.Mode >= FEP_SPLIT ? Plan.Output.value_or("") : "", Header.output,
         Header.output_size);
  std::memcpy(Bytes.data(), &Header, sizeof Header);
  return Bytes;
}

static Launch launchOf(const Sandbox &Box, const Target &Program,
                       const Test &T) {
  Launch How = {Program.Executable, Program.Name,
                preloadVariables(T.Command.Environment), Program.Caps};
  How.FillsHeap = Program.FillsHeap;
  How.Environment.push_back(FEP_FOLDER_VARIABLE "=" + Box.exchangeFolder());
  if (!Program.CompilerFolder.empty()) {
    const std::vector<std::string> &Own = T.Command.Environment;
    How.Environment.insert(
        How.Environment.end(),
        {"PATH=" + Program.CompilerFolder + ":" + valueOf("PATH", Own),
         "CCACHE_DISABLE=1"});
    if (!valueOf("CC").empty() && valueOf("CC", Own) == valueOf("CC"))
      How.Environment.emplace_back("CC=cc");
  }
  return How;
}

static void followPlan(const SessionPlan &Plan, const Target &Program,
                       const Test &T, Launch &How) {
  if (!(Plan.Mode == FEP_MUTANT ? Plan.Entries : Plan.Leader).empty() &&
      llvm::is_contained(T.Command.Environment, AsksForMutant))
    How.Environment.emplace_back(WithMutant);
  How.KeepErrors = Plan.KeepsMessages;
  How.WatchesReads = Plan.WatchesReads;
  // The engines that split allow no signal that could disturb the watch.
  How.AuditsWatch = Plan.WatchesReads && Plan.Mode < FEP_SPLIT;
  // Hindrances are sought in a watched run of the original. A run that only
  // records will have no later one, so its first run seeks them.
  How.SeeksHindrance = (Program.OnlyRecords && Plan.Mode == FEP_RECORD) ||
                       (How.AuditsWatch && Plan.Entries.empty());
  How.ExpectedOutput = Plan.Mode >= FEP_SPLIT ? std::nullopt : Plan.Output;
  // Bind all symbols at the start. Otherwise each group would look up again the
  // functions that it is the first to call.
  if (Plan.Mode == FEP_SNAPSHOT)
    How.Environment.emplace_back("LD_BIND_NOW=1");
}

/// Changes whenever a run writes to its log, or touches it.
static uint64_t signOfLife(const std::string &LogPath) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(LogPath, Status))
    return 0;
  return Status.getLastModificationTime().time_since_epoch().count() +
         Status.getSize();
}

static std::vector<uint16_t> tracksLeft(const auto &Tracks) {
  std::vector<uint16_t> Left;
  for (const auto [Track, IsLeft] : llvm::enumerate(Tracks))
    if (IsLeft)
      Left.push_back(static_cast<uint16_t>(Track));
  return Left;
}

llvm::Expected<SessionResult> runSession(Sandbox &Box, const Target &Program,
                                         const Test &T, const SessionPlan &Plan,
                                         StepWatcher MayGoOn) {
  const std::string Path = Box.exchangeFolder() + "/" FEP_SESSION_FILE;
  fep_session Header;
  if (llvm::Error Problem =
          writeFile(Path, serialize(Plan, Program, T, Header)))
    return Problem;
  const Descriptor File(::open(Path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!File)
    return systemError("open " + Path);
  // A mutant may write over the header.
  const uint64_t EntriesOffset = Header.entries;
  const uint64_t ResultsOffset = Header.case_results;
  const auto StepsTaken = [&] {
    const bool IsRead = ::pread(*File, &Header, sizeof Header, 0) > 0;
    return IsRead ? Plan.Budget - Header.clock.fuel : 0;
  };

  Launch How = launchOf(Box, Program, T);
  followPlan(Plan, Program, T, How);
  const LeastStack Room(Plan.StackBytes);
  const Beacon Shown(Box.exchangeFolder());
  FairClock Clock;
  llvm::Expected<Outcome> Run = Box.run(How, T, [&](Running Now) {
    Now.WallSeconds = Clock.read(Now.WallSeconds);
    return MayGoOn(Now, StepsTaken()) && !Header.spent;
  });
  if (!Run)
    return Run.takeError();
  if (Run->Hindered && Plan.Entries.empty() && !isPretended(*Run->Hindered))
    return Run->Hindered->toError(T);

  SessionResult Result;
  Result.Run = std::move(*Run);
  Result.Steps = StepsTaken();
  for (const fep_shortcut Each : {FEP_ACT_DIRECTLY, FEP_STOP_AT_FAILURE})
    printShortcutCount(Program, T, Each, (Header.shortcuts_taken & Each) != 0);
  Result.StackDepth = Header.stack_depth;
  Result.Attached = Header.attached;
  Result.OutOfSteps = Header.spent;
  Result.MetUnknownUnit = Header.met_unknown_unit;
  Result.MetValgrind = Header.met_valgrind;
  Result.DefiedForecast = Header.failed;
  Result.MeasuredProcesses = Header.measured_processes;
  Result.Tracks = tracksLeft(Header.tracks);
  if (Plan.Mode == FEP_RECORD && Header.failed)
    return broken("the runtime cannot record test '" + T.Name + "'",
                  {"it writes to " + Box.exchangeFolder() +
                   "; raise --max-output or --max-memory"});
  if (Plan.Mode == FEP_INFECT || Plan.Mode == FEP_FORECAST) {
    Result.Entries.resize(Plan.Entries.size());
    if (::pread(*File, Result.Entries.data(),
                Result.Entries.size() * sizeof(uint32_t), EntriesOffset) < 0)
      return systemError("read " + Path);
  }
  if (Plan.Mode < FEP_SPLIT && !Plan.Cases.empty()) {
    std::string &Results = Result.CaseResults;
    Results.resize(fep_case_results_size(Plan.Cases.size()));
    if (::pread(*File, Results.data(), Results.size(), ResultsOffset) < 0)
      return systemError("read " + Path);
  }
  if (const std::optional<Hindrance> &Found = Result.Run.Hindered;
      Found && Plan.Entries.empty() && Plan.Mode != FEP_RECORD)
    if (llvm::Error Problem =
            checkRefusal(Box, Program, T, Plan.StackBytes, *Found))
      return Problem;
  return Result;
}

llvm::Expected<SessionResult> runWatched(Sandbox &Box, const Target &Program,
                                         const Test &T, SessionPlan Plan,
                                         StepWatcher MayGoOn) {
  constexpr int MostTries = 3;
  Plan.WatchesReads = true;
  for (int Try = 1;; ++Try) {
    auto Result = runSession(Box, Program, T, Plan, MayGoOn);
    if (!Result || Result->Run.Read || Try == MostTries)
      return Result;
  }
}

bool mayStopAtFailure(const Target &Program, const Test &T,
                      const ReferenceRun &Reference) {
  // A case that takes no part may be one that always fails.
  return Program.OnlyRepeats && T.Command.Wanted == Ending::Success &&
         !T.Command.readsOutput() && Reference.ByRunner.empty() &&
         Reference.Cases.size() == Reference.CaseKeys.size();
}

llvm::Expected<LoggedRun>
runLogged(Sandbox &Box, const Target &Program, const Test &T,
          const ReferenceRun &Reference, SessionPlan Plan,
          llvm::function_ref<bool(const std::string &LogPath)> Unblock) {
  const std::string LogPath = Box.exchangeFolder() + "/" FEP_LOG_FILE;
  if (llvm::Error Problem = writeFile(LogPath, ""))
    return Problem;
  Plan.Budget = Program.Caps.stepBudget(Reference.Steps);
  Plan.Output = Reference.Run.Output.view();
  Plan.Tracks = Reference.Tracks;
  Plan.StackBytes = Reference.StackBytes;
  Plan.Cases = Reference.CaseKeys;
  Plan.OriginalSteps = Reference.Steps;
  Plan.StopsAtFailure =
      Plan.Mode == FEP_SNAPSHOT && mayStopAtFailure(Program, T, Reference);
  // A group that the snapshot engine gives up too soon only goes to a slower
  // engine. So this limit is lower than that of the exec engine.
  Plan.PatienceSeconds =
      Reference.withinTimeout(0.05 + 2 * Reference.Run.WallSeconds);
  Plan.WatchesReads |= Plan.Mode != FEP_FORECAST && !Program.OnlyRepeats;
  StallTimer Timer(Reference.withinTimeout(Reference.patience()));
  auto Result = runSession(
      Box, Program, T, Plan, [&](const Running &Now, uint64_t Steps) {
        if (!Timer.hasStalled(Now, signOfLife(LogPath) + Steps))
          return true;
        Timer.restart(Now);
        return Unblock && Unblock(LogPath);
      });
  if (!Result)
    return Result.takeError();
  llvm::Expected<std::string> Log = readFile(LogPath);
  if (!Log)
    return Log.takeError();
  return LoggedRun{std::move(*Result), std::move(*Log)};
}

} // namespace fep
