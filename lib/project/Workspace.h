// A folder in which a project is built:
//
//   src   the copy of the checkout, where commands run
//   out   the build folder, for systems that have one
//   bin   what stands for the C compiler, first in PATH
//
// Its commands run in the sandbox: they change nothing outside this folder,
// signal no other process, and leave none behind.

#ifndef FEP_PROJECT_WORKSPACE_H
#define FEP_PROJECT_WORKSPACE_H

#include "model/Provenance.h"
#include "project/Layout.h"
#include "support/Clock.h"
#include "support/Subprocess.h"
#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace fep {

class Workspace {
public:
  /// The commands, and their output, are appended to the file \p Log.
  Workspace(std::string Root, std::string Log,
            std::vector<std::string> Environment, unsigned Jobs);

  const std::string &root() const { return Root; }
  Layout layout() const { return Layout::of(Variables); }
  std::string sources() const { return Root + "/src" + layout().Nesting; }
  const std::string &log() const { return Log; }

  unsigned jobs() const { return Jobs; }

  /// The limit for one test with no mutant; zero for none.
  double TestSeconds = 0;
  /// See `CheckoutRequest`. A command that meets the deadline gives the error
  /// `OutOfTime`, which names `Step`.
  std::optional<Clock::time_point> Deadline;
  std::optional<double> SlowSeconds;
  std::string Step = "the build";
  /// See `Containment::MayGoOn`.
  std::function<bool()> MayGoOn;
  /// The patterns of `skip-tests`.
  std::vector<std::string> SkipTests;
  /// A digest of all that decides which tests there are: the settings, the
  /// environment, and the checkout apart from the text of its measured code.
  uint64_t TestsKey = 0;

  /// Whether commands get the machine's network. Clear this for commands that
  /// run tests, or that build a mutant or a faulty version. They then get a
  /// private network.
  bool MayDownload = true;
  /// The limit for one command; zero for none. A command that exceeds it has
  /// `WasStopped` in its result.
  double CommandSeconds = 0;
  /// Limits on the memory, the files and the processes of each command.
  std::optional<Limits> Caps;
  /// Other folders, besides the root, in which the commands' writes take
  /// effect.
  std::vector<std::string> AlsoWritable;

  /// Installs scripts named `cc`, `gcc` and `clang`, and after each installed
  /// version of those, which all run \p Compiler. \p Flags follow the build's
  /// own.
  llvm::Error setCompiler(llvm::ArrayRef<std::string> Compiler,
                          llvm::ArrayRef<std::string> Flags = {}) const;
  /// Like `setCompiler`, for `c++`, `g++` and `clang++`. A build may use those
  /// to link the C objects.
  llvm::Error setCxxCompiler(llvm::ArrayRef<std::string> Compiler,
                             llvm::ArrayRef<std::string> Flags) const;
  /// Whether the build called the compiler by the name `gcc`.
  bool namedGcc() const;
  /// Whether the build asked the compiler for AddressSanitizer or its like.
  bool usedShadowMemory() const;
  /// The Makefile's `CC` may bypass our scripts, as `/usr/bin/gcc` does. If so,
  /// returns a `NAME=value` entry that overrides `CC` in every `make`.
  /// Otherwise returns "".
  llvm::Expected<std::string> overrideOfCompiler() const;

  /// Runs a shell command, with `$FEP_JOBS`, `$FEP_ROOT` and the variables
  /// \p More set. If the command fails, that is a result and not an error.
  llvm::Expected<CommandResult>
  attempt(const std::string &Command,
          llvm::ArrayRef<std::string> More = {}) const;
  /// Like `attempt`, but a failure is an error that shows the command's output.
  llvm::Error run(const std::string &Command,
                  llvm::ArrayRef<std::string> More = {}) const;
  /// Like `run`, for a step that probes the compiler. The compiler's scripts
  /// then run plain Clang.
  llvm::Error configure(const std::string &Command) const;

  /// Like `run`, for a step that builds. See `buildWitness`.
  llvm::Error build(const std::string &Command) const;
  /// The path of a file that has some text once `build` has run measured code.
  /// It is kept between runs, since a build that is up to date runs nothing.
  std::string buildWitness() const { return Root + "/ran-in-build"; }
  /// What the quick \p Command prints, or "". It is run only once, and whatever
  /// the deadline.
  std::string answerOf(const std::string &Command) const;

  /// The error for a \p Command that failed, with the most telling lines of its
  /// \p Output.
  llvm::Error failure(const std::string &Command, llvm::StringRef Output) const;

private:
  llvm::Error install(const std::string &Name, const std::string &Script) const;

  std::string Root;
  std::string Log;
  std::vector<std::string> Variables;
  unsigned Jobs;
  /// What `answerOf` has learnt. The copies of a workspace share it.
  std::shared_ptr<std::map<std::string, std::string>> Answers =
      std::make_shared<std::map<std::string, std::string>>();
};

/// The last \p Count lines of \p Output, fit for a terminal.
std::vector<std::string> lastLines(llvm::StringRef Output, size_t Count);

/// \p Words as a shell command.
std::string shellCommand(llvm::ArrayRef<std::string> Words);

} // namespace fep

#endif
