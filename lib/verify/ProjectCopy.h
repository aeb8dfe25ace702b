// A copy of a checkout that has the stored text of its measured files, and
// whose compiler is plain Clang. The checkout itself is only read.

#ifndef FEP_VERIFY_PROJECTCOPY_H
#define FEP_VERIFY_PROJECTCOPY_H

#include "project/Mirror.h"
#include "project/Workspace.h"
#include "verify/Builder.h"
#include <set>

namespace fep {

class ProjectCopy {
public:
  /// The copy is a new folder, whose path starts with \p Name.
  ProjectCopy(const Results &Stored, const std::string &Name, unsigned Jobs);

  /// Copies the checkout, and configures it.
  llvm::Error setUp();
  llvm::Error configure() const;
  /// Has later builds be as \p Wanted, with \p More flags.
  llvm::Error setFlavor(Flavor Wanted, llvm::ArrayRef<std::string> More = {});

  const Workspace &workspace() const { return In; }
  /// What came from the checkout.
  const Listing &files() const { return Files; }
  /// Of \p Path, which is relative to the checkout.
  std::string placeOf(const std::string &Path) const {
    return In.sources() + "/" + Path;
  }
  /// If a shell script is written there, it follows each call of the compiler.
  std::string afterCompiler() const { return In.root() + "/after-compiler"; }
  /// A link may lead out of the copy.
  bool isPlainFile(const std::string &Path) const;

  /// Adds to \p Changed the files that include them, which a Makefile written
  /// by hand may not know.
  void addReaders(std::set<std::string> &Changed) const;
  /// Writes \p Path anew as the original has it. A generated file is left to
  /// the build.
  llvm::Error writeOriginal(const std::string &Path) const;

  /// Runs a command of the build for at most \p Seconds. Only one with no
  /// mutant
  /// \p MayDownload.
  llvm::Expected<CommandResult> build(const std::string &Command,
                                      double Seconds, bool MayDownload) const;
  /// The same for a command that runs tests, with \p More variables.
  llvm::Expected<CommandResult> test(const std::string &Command, double Seconds,
                                     llvm::ArrayRef<std::string> More) const;

private:
  Workspace confined(double Seconds, uint64_t CapFactor) const;

  const Results &Stored;
  Workspace In;
  Listing Files;
  Flavor Kind = Flavor::AsMeasured;
};

} // namespace fep

#endif
