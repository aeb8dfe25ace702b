// A folder in which a project is built:
//
//   src   the copy of the checkout, where commands run
//   out   the build folder, for systems that have one
//   bin   what stands for the C compiler, first in PATH
//   .git  the checkout's history, with src as its work tree
//
// Its commands run in the sandbox: they change nothing outside this folder,
// signal no other process, and leave none behind.

#ifndef FEP_PROJECT_WORKSPACE_H
#define FEP_PROJECT_WORKSPACE_H

#include "model/Provenance.h"
#include "support/Subprocess.h"
#include <vector>

namespace fep {

class Workspace {
public:
  /// Commands and their output are added to the file \p Log.
  Workspace(std::string Root, std::string Log,
            std::vector<std::string> Environment, unsigned Jobs);

  const std::string &root() const { return Root; }
  std::string sources() const { return Root + "/src"; }
  const std::string &log() const { return Log; }

  /// The limit for one test with no mutant; zero for none.
  double TestSeconds = 0;

  /// Commands get the machine's network. Turn it off for those that run tests,
  /// or build a mutant or a faulty version: they then get a private one.
  bool MayDownload = true;
  /// The limit for one command, which then `WasStopped`; zero for none.
  double CommandSeconds = 0;
  /// On the memory, the files and the processes of each command.
  std::optional<Limits> Caps;
  /// Folders besides the root that commands really write.
  std::vector<std::string> AlsoWritable;

  /// If \p Checkout is the top of a git repository, has git take the copy for
  /// the top of a clone. It would otherwise find the checkout above the copy.
  llvm::Error cloneHistory(const std::string &Checkout) const;

  /// Has \p Compiler build whatever names `cc`, `gcc`, `clang` or an installed
  /// version of those, with \p Flags after the build's own.
  llvm::Error setCompiler(llvm::ArrayRef<std::string> Compiler,
                          llvm::ArrayRef<std::string> Flags = {}) const;
  /// The same for `c++` and its like, which may link what that builds.
  llvm::Error setCxxCompiler(llvm::ArrayRef<std::string> Compiler,
                             llvm::ArrayRef<std::string> Flags) const;
  bool namedGcc() const;
  /// The compiler was asked for AddressSanitizer or its like.
  bool usedShadowMemory() const;
  /// If the Makefile's `CC` gets past those names, a variable that overrides it
  /// in every `make`; or else "".
  llvm::Expected<std::string> overrideOfCompiler() const;

  /// Runs a shell command, with `$FEP_JOBS`, `$FEP_ROOT` and \p More set. It
  /// may fail.
  llvm::Expected<CommandResult>
  attempt(const std::string &Command,
          llvm::ArrayRef<std::string> More = {}) const;
  /// The same, but a failure is an error that shows the end of the output.
  llvm::Error run(const std::string &Command,
                  llvm::ArrayRef<std::string> More = {}) const;
  /// The same for a step that probes the compiler, and so gets Clang itself.
  llvm::Error configure(const std::string &Command) const;

  /// The failure of \p Command, with the lines of \p Output that say most.
  llvm::Error failure(const std::string &Command, llvm::StringRef Output) const;

private:
  llvm::Error install(const std::string &Name, const std::string &Script) const;

  std::string Root;
  std::string Log;
  std::vector<std::string> Variables;
};

/// The last \p Count lines of \p Output, fit for a terminal.
std::vector<std::string> lastLines(llvm::StringRef Output, size_t Count);

/// \p Words as a shell command.
std::string shellCommand(llvm::ArrayRef<std::string> Words);

} // namespace fep

#endif
