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
  /// Gives later builds the flavor \p Wanted, and \p More flags.
  llvm::Error setFlavor(Flavor Wanted, llvm::ArrayRef<std::string> More = {});

  /// After the next `setFlavor`, builds put their strings \p Bytes further on,
  /// modulo 4.
  llvm::Error shiftStrings(unsigned Bytes);
  /// From \p Time on, commands fail with `OutOfTime`.
  void setDeadline(std::optional<Clock::time_point> Time) {
    In.Deadline = Time;
  }

  const Workspace &workspace() const { return In; }
  /// The files that were copied from the checkout.
  const Listing &files() const { return Files; }
  /// Where the copy has the file \p Path, which is relative to the checkout.
  std::string placeOf(const std::string &Path) const {
    return In.sources() + "/" + Path;
  }
  /// The path of a shell script that, if it exists, runs after each successful
  /// call of the compiler.
  std::string afterCompiler() const { return In.root() + "/after-compiler"; }
  /// Whether \p Path is a regular file. A symbolic link is not, and may lead
  /// out of the copy.
  bool isPlainFile(const std::string &Path) const;

  /// Adds to \p Changed the files that include a changed file. A Makefile that
  /// is written by hand may not know those dependencies.
  void addReaders(std::set<std::string> &Changed) const;
  /// Writes \p Path anew as the original has it. A generated file is left to
  /// the build.
  llvm::Error writeOriginal(const std::string &Path) const;

  /// Runs a command of the build for at most \p Seconds. Set \p MayDownload
  /// only for a build that has no mutant.
  llvm::Expected<CommandResult> build(const std::string &Command,
                                      double Seconds, bool MayDownload) const;
  /// Runs a test command for at most \p Seconds, with \p More variables in its
  /// environment.
  llvm::Expected<CommandResult> test(const std::string &Command, double Seconds,
                                     llvm::ArrayRef<std::string> More) const;

private:
  Workspace confined(double Seconds, uint64_t CapFactor) const;

  const Results &Stored;
  Workspace In;
  Listing Files;
  Flavor Kind = Flavor::AsMeasured;
  std::vector<std::string> ShiftFlags;
};

} // namespace fep

#endif
