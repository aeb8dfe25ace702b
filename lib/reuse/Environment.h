// Which variables of our environment a test can have read, as digests that give
// no secret away.
//
// Only a standard variable has a digest that holds on any machine. A name in a
// test's files does not prove that anything read it, so every other digest is
// under the user's key. A variable that the test asks for by name has its own,
// and all those that it only may read share one, with no name. Those that it
// cannot read, or that are not set, leave no trace.

#ifndef FEP_REUSE_ENVIRONMENT_H
#define FEP_REUSE_ENVIRONMENT_H

#include "reuse/Footprint.h"
#include "reuse/Mentions.h"
#include "reuse/UserKey.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fep {

class Environment {
public:
  /// \p Copied is the folder that is copied into the store, if there is one.
  Environment(const Folders &Named, std::string Copied);

  /// Gives the code of a file, by its portable path, or null.
  using ImageFinder = llvm::function_ref<const Image *(const std::string &)>;

  /// For the test \p T, which reads the files of \p Print.
  VariableDigests digestsFor(const Test &T, const Footprint &Print,
                             ImageFinder ImageOf);

private:
  /// What one file does with the environment, if it is run.
  struct Reader {
    bool ReadsAny = false;
    bool IsShell = false;
    Mentions Always;
    /// What counts only for a test that starts a shell, once it is asked for.
    std::optional<Mentions> WithShell = {};
  };

  Reader readerOf(const std::string &RealPath, const Image *Code) const;
  Reader readerOfProgram(const std::string &RealPath, llvm::StringRef Bytes,
                         const Image *Code) const;
  Mentions mentionsForShell(const std::string &RealPath) const;
  /// Unknown if the user has no key.
  uint64_t keyedDigest(llvm::StringRef Text);
  VariableDigests digestsOf(const Mentions &Found);

  const Folders &Named;
  const std::string Copied;
  /// Those that tests get, with portable values.
  VariableTable Variables;
  /// By portable path.
  llvm::StringMap<Reader> Readers;
  /// Loaded when it is first needed.
  std::optional<std::optional<UserKey>> Key;
};

/// Whether \p Path holds a variable's `NAME=value`, or the end of that. A
/// mutant that runs past its arguments takes those for the names of files.
bool holdsVariable(llvm::StringRef Path);

} // namespace fep

#endif
