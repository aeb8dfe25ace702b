// The interface through which a job runs tests in a worker's sandbox. Workers.h
// starts the workers, and docs/sandbox.md says what the sandbox guarantees.
//
// Every run starts from the same files, environment, limits and addresses,
// whichever worker makes it, and leaves no process behind.

#ifndef FEP_SANDBOX_SANDBOX_H
#define FEP_SANDBOX_SANDBOX_H

#include "model/Provenance.h"
#include "model/Test.h"
#include "support/SpillableBytes.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace fep {

/// A digest for each path that a run created, changed or removed, except for
/// its temporary files. The paths are relative to the work folder.
using FileChanges = std::map<std::string, uint64_t>;

/// The absolute paths that a run asked about, as they are outside the sandbox.
/// The value is true if the run opened the path.
using Reads = std::map<std::string, bool>;

/// Whether runs get the variable of this name from fep's own environment.
bool isPassedOn(llvm::StringRef Variable);

/// The user's settings that change what a run can do in the sandbox, as text.
std::string sandboxSettings();

/// Something that a run wanted, and that only the sandbox kept from it.
struct Hindrance {
  /// The words that complete the sentence "the sandbox keeps the test from".
  std::string Cause;
  std::string Remedy;

  /// The error to report if this hindered \p T in a run with no mutant.
  llvm::Error toError(const Test &T) const;

  void serialize(auto &Archive) { Archive(Cause, Remedy); }
};

/// All that a test can observe of a run.
///
/// For a project's test, that is only whether it passed: `Status` is zero if it
/// did, and `Output` and `Files` are empty. The exception is a test whose
/// runner reads its output. Such a test has its `Output`, and its real exit
/// status.
struct Outcome {
  ExitStatus Status;
  SpillableBytes Output;
  FileChanges Files;
  /// The watcher ended the run, so `Status` means nothing.
  bool Stopped = false;
  /// A project's test says that it does not apply.
  bool IsSkipped = false;
  /// Standard error, if the launch asked for it. For a project's test, both
  /// streams.
  std::string Errors;
  double WallSeconds = 0;
  /// The CPU time of the first process, and of the children that it waited for.
  double CpuSeconds = 0;
  /// The paths that the run asked about. Set only if the launch watched reads,
  /// and all of them could be seen.
  std::optional<Reads> Read = {};
  /// If the launch watched reads: the paths that the run wrote, each with the
  /// times at which the run then read or moved it, in nanoseconds of the steady
  /// clock.
  std::map<std::string, std::vector<int64_t>> ReadBack = {};
  /// The first hindrance, if the launch watched reads or sought hindrances.
  std::optional<Hindrance> Hindered = {};
  /// How many system calls the worker has held and answered.
  uint64_t HeldCalls = 0;

  void serialize(auto &Archive) {
    Archive(Status.Code, Status.Signal, Output, Files, Stopped, IsSkipped,
            Errors, WallSeconds, CpuSeconds, Read, ReadBack, Hindered,
            HeldCalls);
  }
};

/// How to start a run, and what to watch while it runs.
struct Launch {
  /// The program of a pool's tests, as an absolute path.
  std::string Executable;
  /// The program's `argv[0]`.
  std::string Name;
  /// `NAME=value` entries that add to or replace the user's environment.
  std::vector<std::string> Environment;
  Limits Caps;
  /// If this is set, the run is stopped once its output departs from this text.
  std::optional<llvm::StringRef> ExpectedOutput = {};
  bool KeepErrors = false;
  /// For a debugger: the run is put in the foreground of fep's terminal.
  bool OnTerminal = false;
  /// Record the paths that the run asks about. This holds its system calls, and
  /// CallTrap.h says how that may disturb a run.
  bool WatchesReads = false;
  /// Look for a hindrance. This can disturb a run as `WatchesReads` does, but
  /// it holds fewer calls.
  bool SeeksHindrance = false;
  /// The run is a build. It gets the user's environment and stack as they are,
  /// and both of its streams go to the outcome's `Output`.
  bool IsBuild = false;
  /// With `WatchesReads`: give the outcome its reads only if CallAudit.h proves
  /// that watching has not disturbed the run.
  bool AuditsWatch = false;
  /// Fresh heap memory reads as zero and freed memory as 0xff, whatever was
  /// there.
  bool FillsHeap = true;
};

/// A run that is still going.
struct Running {
  double WallSeconds = 0;
  /// The CPU time of the run's first process.
  double CpuSeconds = 0;
  /// The first process waits for a lock that nothing can release.
  bool IsDeadlocked = false;
};

/// Asked every few milliseconds whether a run may go on.
using Watcher = llvm::function_ref<bool(const Running &)>;

class Sandbox {
public:
  virtual ~Sandbox() = default;

  /// Runs \p T to its end in the work folder. Only descriptors 0 to 2 are open.
  /// Standard output is a regular file in memory, and is open for reading too.
  /// A project's test differs: its output goes to a pipe if its runner reads
  /// it, and to /dev/null if nothing does.
  virtual llvm::Expected<Outcome> run(const Launch &How, const Test &T,
                                      Watcher MayGoOn) = 0;

  /// A folder that this worker and its runs can write, and that keeps its
  /// files between runs. Its path has the same length in every worker.
  virtual const std::string &exchangeFolder() const = 0;
};

} // namespace fep

#endif
