// One run of an instrumented program, in the terms of contract/protocol.h.

#ifndef FEP_ENGINE_SESSION_H
#define FEP_ENGINE_SESSION_H

#include "contract/protocol.h"
#include "sandbox/Sandbox.h"

namespace fep {

/// An instrumented program. A project's tests each name their own.
struct Target {
  /// An absolute path.
  std::string Executable;
  /// Its `argv[0]`.
  std::string Name;
  Limits Caps;
  /// The first to try.
  Engine Fastest = Engine::Snapshot;
  /// `fep_shortcut` flags.
  uint32_t Shortcuts = 0;
  /// No mutant will run, so a test need not give the same result twice.
  bool OnlyRecords = false;
  /// Where the compilers of a project's build are, for tests that compile.
  std::string CompilerFolder = {};
  /// Seconds that a mutant which takes no step may wait, beyond the usual.
  double ExtraPatience = 0;
  /// A mutant that runs out of time is killed, and not left undecided.
  bool TrustsClock = false;
  /// For a mutant that recurses far deeper than the original does.
  bool DeepensStack = false;
  /// Fresh heap is then zeroed, which takes seconds for a block of gigabytes.
  bool FillsHeap = true;
};

/// A test that has the first in its environment gets the second when a mutant
/// is on.
inline constexpr const char *AsksForMutant = "FEP_TELL_OF_MUTANT=1",
                            *WithMutant = "FEP_HAS_MUTANT=1";

struct SessionPlan {
  fep_mode Mode = FEP_RECORD;
  /// In steps.
  uint64_t Budget = INT64_MAX;
  llvm::ArrayRef<fep_session_unit> Units = {};
  llvm::ArrayRef<uint32_t> Entries = {};
  llvm::ArrayRef<uint32_t> Twins = {};
  llvm::ArrayRef<fep_case_key> Cases = {};
  /// The original's, once they are known.
  const std::string *Output = nullptr;
  llvm::ArrayRef<uint16_t> Tracks = {};
  bool KeepsMessages = false;
  bool WatchesReads = false;
  /// Every function runs as its schema.
  bool OpensFunctions = false;
  /// The entries of a `FEP_MUTANT` run only take time, and change nothing.
  bool IsPlacebo = false;
  double PatienceSeconds = 0;
  uint64_t OriginalSteps = 0;
  /// The least stack of each thread, or 0 for the usual.
  uint64_t StackBytes = 0;
};

struct SessionResult {
  Outcome Run;
  /// A runtime was in the program.
  bool Attached = false;
  bool OutOfSteps = false;
  /// It loaded measured code that no run with no mutant had loaded before.
  bool MetUnknownUnit = false;
  /// Not counted by the engines that split.
  uint64_t Steps = 0;
  /// In bytes. Only from `FEP_RECORD`, and with `OpensFunctions`.
  uint64_t StackDepth = 0;
  /// The plan's, as the runtime left them.
  std::vector<uint32_t> Entries;
  /// In order. Not given by the engines that split.
  std::vector<uint16_t> Tracks;
  /// The bytes of a `fep_case_results`, from `FEP_MUTANT`.
  std::string CaseResults;
};

/// Asked while a run goes on, with the steps that it has taken. Its wall
/// time is that of a FairClock.
using StepWatcher = llvm::function_ref<bool(const Running &, uint64_t Steps)>;

llvm::Expected<SessionResult> runSession(Sandbox &Box, const Target &Program,
                                         const Test &T, const SessionPlan &Plan,
                                         StepWatcher MayGoOn);

/// A run that notes its reads, with a few tries, since a signal can disturb
/// that. If the outcome still has no reads, the rest of it must not be trusted.
llvm::Expected<SessionResult> runWatched(Sandbox &Box, const Target &Program,
                                         const Test &T, SessionPlan Plan,
                                         StepWatcher MayGoOn);

struct ReferenceRun;

struct LoggedRun {
  Outcome Run;
  std::string Log;
};

/// A run of an engine that splits, held against \p Reference. If its log shows
/// no life for too long, the run ends, unless \p Unblock has helped it on.
llvm::Expected<LoggedRun>
runLogged(Sandbox &Box, const Target &Program, const Test &T,
          const ReferenceRun &Reference, SessionPlan Plan,
          llvm::function_ref<bool(const std::string &LogPath)> Unblock = {});

/// Tells when a sign of life has stayed the same for too long.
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
