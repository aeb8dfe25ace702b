// A worker's private view of the work folder, and the runs made inside it.
//
// Every run starts from the same files, environment, limits and addresses,
// whichever worker makes it, and leaves no process behind.

#ifndef FEP_SANDBOX_SANDBOX_H
#define FEP_SANDBOX_SANDBOX_H

#include "model/Provenance.h"
#include "model/Test.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace fep {

/// A digest for each path that a run created, changed or removed, but for its
/// temporary files. The paths are relative to the work folder.
using FileChanges = std::map<std::string, uint64_t>;

/// The absolute paths that a run asked about, as they are outside the sandbox.
/// True for those that it opened.
using Reads = std::map<std::string, bool>;

/// Whether runs get the variable of this name from fep's own environment.
bool isPassedOn(llvm::StringRef Variable);

/// The user's settings that change what a run can do in the sandbox, as text.
std::string sandboxSettings();

/// Something that a run wanted, and that only the sandbox kept from it.
struct Hindrance {
  /// It follows "the sandbox keeps the test from".
  std::string Cause;
  std::string Remedy;

  /// For \p T, which had no mutant.
  llvm::Error toError(const Test &T) const;

  void serialize(auto &Archive) { Archive(Cause, Remedy); }
};

/// All that a test can observe of a run. For a project's test, that is only
/// whether it passed: `Status` is zero if it did, and the rest is empty. But
/// one whose runner reads its output has that, and its status as it was.
struct Outcome {
  ExitStatus Status;
  std::string Output;
  FileChanges Files;
  /// The watcher ended the run, so `Status` means nothing.
  bool Stopped = false;
  /// A project's test says that it does not apply.
  bool IsSkipped = false;
  /// Standard error, where the launch asked for it; or both streams of a
  /// project's test.
  std::string Errors;
  double WallSeconds = 0;
  /// Of the process and the children that it waited for.
  double CpuSeconds = 0;
  /// Where the launch asked for them, and the kernel let them all be seen.
  std::optional<Reads> Read = {};
  /// The first, where the launch watched reads or sought hindrances.
  std::optional<Hindrance> Hindered = {};

  void serialize(auto &Archive) {
    Archive(Status.Code, Status.Signal, Output, Files, Stopped, IsSkipped,
            Errors, WallSeconds, CpuSeconds, Read, Hindered);
  }
};

struct Launch {
  /// The program of a pool's tests, as an absolute path.
  std::string Executable;
  /// Its `argv[0]`.
  std::string Name;
  /// `NAME=value` entries that add to or replace the user's environment.
  std::vector<std::string> Environment;
  Limits Caps;
  /// The run is stopped once it has written a byte that is not this text's.
  const std::string *ExpectedOutput = nullptr;
  bool KeepErrors = false;
  /// For a debugger: it is put in the foreground of fep's terminal.
  bool OnTerminal = false;
  /// See CallTrap.h for how that may disturb a run.
  bool WatchesReads = false;
  /// It disturbs a run in the same way, but holds fewer calls.
  bool SeeksHindrance = false;
  /// It gets the user's environment and stack as they are, and both of its
  /// streams are the outcome's `Output`.
  bool IsBuild = false;
  /// The outcome has reads only if watching has provably not disturbed the run.
  bool AuditsWatch = false;
  /// Fresh heap memory reads as zero and freed memory as 0xff, whatever was
  /// there.
  bool FillsHeap = true;
};

/// A run that is still going.
struct Running {
  double WallSeconds = 0;
  /// Of its first process.
  double CpuSeconds = 0;
  /// That process waits for a lock that nothing can release.
  bool IsDeadlocked = false;
};

/// Asked every few milliseconds whether a run may go on.
using Watcher = llvm::function_ref<bool(const Running &)>;

class Sandbox {
public:
  virtual ~Sandbox() = default;

  /// Runs \p T to its end in the work folder. Standard output is open for
  /// reading too, and is a regular file in memory unless no one reads it. Only
  /// descriptors 0 to 2 are open.
  virtual llvm::Expected<Outcome> run(const Launch &How, const Test &T,
                                      Watcher MayGoOn) = 0;

  /// A folder that this worker and its runs can write, and that keeps its
  /// files between runs. Its path has the same length in every worker.
  virtual const std::string &exchangeFolder() const = 0;
};

} // namespace fep

#endif
