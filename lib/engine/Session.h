// Runs an instrumented program once, as a *session*: writes the instructions
// for the runtime, starts the test in the sandbox, and reads the runtime's
// answers. contract/protocol.h defines the files through which the two talk.

#ifndef FEP_ENGINE_SESSION_H
#define FEP_ENGINE_SESSION_H

#include "contract/protocol.h"
#include "sandbox/Sandbox.h"

namespace fep {

/// An instrumented program, and how to run it. In a project, each test names
/// its own executable.
struct Target {
  /// An absolute path.
  std::string Executable;
  /// The program's `argv[0]`.
  std::string Name;
  Limits Caps;
  /// The first engine to try.
  Engine Fastest = Engine::Snapshot;
  /// The `fep_shortcut` flags that are on.
  uint32_t Shortcuts = 0;
  /// No mutant will run, so a test need not give the same result twice.
  bool OnlyRecords = false;
  /// The folder of the scripts that stand for the compiler in a project's
  /// build. Tests that compile code get it in their `PATH`.
  std::string CompilerFolder = {};
  /// Extra seconds that a mutant may go without taking a step.
  double ExtraPatience = 0;
  /// If set, a mutant that runs out of wall-clock time is killed. Otherwise its
  /// verdict is `NotRun`.
  bool TrustsClock = false;
  /// The mutants have timed out, and now have far more steps.
  bool GivesRoom = false;
  /// Gives measured code more stack, for a mutant that recurses far deeper than
  /// the original does.
  bool DeepensStack = false;
  /// Whether fresh heap memory is zeroed. That takes seconds for a block of
  /// gigabytes.
  bool FillsHeap = true;
  /// The runs only show whether known kills repeat, and no cell is taken from
  /// them. So they need neither the cases' cells nor the files that mutants
  /// read.
  bool OnlyRepeats = false;
  /// The survey puts a test last if its first run takes longer than this.
  std::optional<double> SlowSeconds = {};
};

/// A test that has `AsksForMutant` in its environment also gets `WithMutant`
/// whenever a mutant is switched on.
inline constexpr const char *AsksForMutant = "FEP_TELL_OF_MUTANT=1",
                            *WithMutant = "FEP_HAS_MUTANT=1";

/// What the runtime is to do. Most fields go into `fep_session`, which
/// describes them.
struct SessionPlan {
  fep_mode Mode = FEP_RECORD;
  /// The most steps that the run may take.
  uint64_t Budget = INT64_MAX;
  llvm::ArrayRef<fep_session_unit> Units = {};
  llvm::ArrayRef<uint32_t> Entries = {};
  llvm::ArrayRef<uint32_t> Siblings = {};
  llvm::ArrayRef<uint32_t> Leader = {};
  llvm::ArrayRef<fep_settled_run> SettledRuns = {};
  llvm::ArrayRef<fep_case_key> Cases = {};
  /// The bytes of a `fep_search` and its inputs, or none.
  llvm::StringRef Search = {};
  /// The original's output and tracks, once they are known.
  std::optional<llvm::StringRef> Output = {};
  llvm::ArrayRef<uint16_t> Tracks = {};
  bool KeepsMessages = false;
  bool WatchesReads = false;
  /// Every function runs as its schema, even if it holds no live mutant.
  bool OpensFunctions = false;
  /// In a `FEP_MUTANT` run, the entries only take time and change nothing.
  bool IsPlacebo = false;
  /// A mutant's run ends, as a failure, when a framework says that a case has
  /// failed.
  bool StopsAtFailure = false;
  double PatienceSeconds = 0;
  uint64_t OriginalSteps = 0;
  /// The least size of each thread's stack, or 0 for the usual size.
  uint64_t StackBytes = 0;
};

struct SessionResult {
  Outcome Run;
  /// The runtime was loaded into the program.
  bool Attached = false;
  bool OutOfSteps = false;
  /// The program loaded measured code that the survey did not see.
  bool MetUnknownUnit = false;
  /// In `FEP_RECORD` mode: Valgrind ran a program that has measured code.
  bool MetValgrind = false;
  /// In `FEP_FORECAST` mode: a process did not go as was forecast.
  bool DefiedForecast = false;
  /// How many processes loaded a unit. The engines that split do not count
  /// them.
  uint32_t MeasuredProcesses = 0;
  /// The steps that the run took. The engines that split do not count them
  /// here.
  uint64_t Steps = 0;
  /// The most stack that a thread used, in bytes. It is measured only in
  /// `FEP_RECORD` mode, or with `OpensFunctions`.
  uint64_t StackDepth = 0;
  /// In the modes `FEP_INFECT` and `FEP_FORECAST`, the plan's entries with the
  /// flags that the runtime set.
  std::vector<uint32_t> Entries;
  /// The tracks that the run left, sorted. The engines that split do not give
  /// them.
  std::vector<uint16_t> Tracks;
  /// In the modes `FEP_MUTANT` and `FEP_FORECAST`, the bytes of the run's
  /// `fep_case_results`.
  std::string CaseResults;
};

/// Is asked again and again whether a run may go on, and is told the steps
/// taken so far. The wall time in `Running` is that of a `FairClock`.
using StepWatcher = llvm::function_ref<bool(const Running &, uint64_t Steps)>;

/// Runs \p T once under \p Plan. The run is stopped when \p MayGoOn returns
/// false or the steps are spent.
llvm::Expected<SessionResult> runSession(Sandbox &Box, const Target &Program,
                                         const Test &T, const SessionPlan &Plan,
                                         StepWatcher MayGoOn);

/// Like `runSession`, but also notes the files that the run reads. A signal can
/// disturb the watching, so this tries a few times. If the outcome still has no
/// reads, the rest of it must not be trusted either.
llvm::Expected<SessionResult> runWatched(Sandbox &Box, const Target &Program,
                                         const Test &T, SessionPlan Plan,
                                         StepWatcher MayGoOn);

struct ReferenceRun;

/// Whether a mutant's run of \p T may have `SessionPlan::StopsAtFailure`.
bool mayStopAtFailure(const Target &Program, const Test &T,
                      const ReferenceRun &Reference);

struct LoggedRun : SessionResult {
  std::string Log;
};

/// Runs a session in which the runtime splits, and compares each group with
/// \p Reference. Returns the result and the runtime's log. It watches the
/// reads, unless it is a forecast whose plan does not ask for that.
///
/// If the log does not change for too long, \p Unblock is called, if it is
/// given. The run is stopped unless that returns true.
llvm::Expected<LoggedRun>
runLogged(Sandbox &Box, const Target &Program, const Test &T,
          const ReferenceRun &Reference, SessionPlan Plan,
          llvm::function_ref<bool(const std::string &LogPath)> Unblock = {});

/// Tells when a run has stalled: when some number that shows progress, such as
/// its steps, has stayed the same for too long.
class StallTimer {
public:
  explicit StallTimer(double LimitSeconds) : Limit(LimitSeconds) {}

  bool hasStalled(const Running &Now, uint64_t Sign) {
    if (std::exchange(LastSign, Sign) != Sign)
      Since = Now.WallSeconds;
    return Now.WallSeconds - Since > Limit;
  }
  void restart(const Running &Now) { Since = Now.WallSeconds; }

private:
  double Limit;
  double Since = 0;
  uint64_t LastSign = 0;
};

} // namespace fep

#endif
