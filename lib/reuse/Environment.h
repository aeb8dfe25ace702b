// Finds which variables of fep's environment a test can have read, and digests
// their values in a way that gives no secret away.
//
// A standard variable, such as `PATH`, has a plain digest that holds on any
// machine. Every other variable may be a secret, even if a test's files name
// it. So its digest is made with the user's key; see UserKey.h.
//
// A variable that the test asks for by name has a digest of its own. Those that
// it only may read share one digest, which hides their names. A variable that
// the test cannot read, or that is not set, leaves no trace.

#ifndef FEP_REUSE_ENVIRONMENT_H
#define FEP_REUSE_ENVIRONMENT_H

#include "project/UserKey.h"
#include "reuse/Footprint.h"
#include "reuse/Mentions.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace fep {

class Environment {
public:
  /// \p Copied is the folder that fep copies into the store, or "". The user's
  /// key must not lie there.
  Environment(const Folders &Named, std::string Copied);

  /// Gives the digests of the code in the file at a portable path, or null.
  using ImageFinder = llvm::function_ref<const Image *(const std::string &)>;

  /// The digests of the variables that \p T can read, if it reads the files of
  /// \p Print.
  VariableDigests digestsFor(const Test &T, const Footprint &Print,
                             ImageFinder ImageOf);

private:
  /// Which variables one file reads, if it is run.
  struct Reader {
    bool ReadsAny = false;
    bool IsShell = false;
    Mentions Always;
    /// The mentions that count only if the test also starts a shell. They are
    /// found when first needed.
    std::optional<Mentions> WithShell = {};
  };

  Reader readerOf(const std::string &RealPath, const Image *Code) const;
  Reader readerOfProgram(const std::string &RealPath, llvm::StringRef Bytes,
                         const Image *Code) const;
  Reader readerOfScript(llvm::StringRef Text) const;
  Mentions mentionsForShell(const std::string &RealPath) const;
  /// Returns `UnknownDigest` if the user has no key.
  uint64_t keyedDigest(llvm::StringRef Text);
  VariableDigests digestsOf(const Mentions &Found);

  const Folders &Named;
  const std::string Copied;
  /// The variables that tests get, with the paths in their values made
  /// portable.
  VariableTable Variables;
  /// The files that were examined so far, by portable path.
  llvm::StringMap<Reader> Readers;
  /// The user's key, loaded when it is first needed. The inner value is empty
  /// if there is no key.
  std::optional<std::optional<UserKey>> Key;
};

/// Whether \p Path holds a private variable's `NAME=value`, or the end of that
/// text. A mutant that reads past its arguments comes to the environment, and
/// may take its entries for the names of files.
bool holdsVariable(llvm::StringRef Path);

} // namespace fep

#endif
