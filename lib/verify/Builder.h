// Builds the original, one mutant or a faulty version stand-alone, from the
// text in the store.

#ifndef FEP_VERIFY_BUILDER_H
#define FEP_VERIFY_BUILDER_H

#include "model/Results.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace fep {

/// The ways in which a stand-alone program can be compiled.
enum class Flavor : uint8_t {
  /// With the flags of the run.
  AsMeasured,
  Sanitized,
  /// As `Sanitized`, but a variable starts with a pattern in place of zeros.
  Poisoned,
  /// ThreadSanitizer, which cannot share a build with the others.
  RaceChecked,
  Unoptimized,
  Optimized,
  Debugged,
  /// For impact analysis. Only a program with a pool can be built so.
  Traced,
};

inline bool hasSanitizer(Flavor Kind) {
  return Kind == Flavor::Sanitized || Kind == Flavor::Poisoned ||
         Kind == Flavor::RaceChecked;
}

/// What a stand-alone build adds after the user's flags, for compiler and
/// linker.
std::vector<std::string> flagsOf(Flavor Kind);

struct Binary {
  /// The program, or a project's work folder. Empty if the build failed.
  std::string Path;
  /// The build's output, if it failed.
  std::string Messages;
};

class Builder {
public:
  virtual ~Builder() = default;

  /// Builds \p M, or the original if \p M is null. The build may make and use
  /// the folder \p Folder, which does not exist yet.
  virtual llvm::Expected<Binary> build(const Mutant *M,
                                       const std::string &Folder) = 0;

  /// Builds the original with \p Files in place of its own, or added to them.
  /// Their paths are relative to the project.
  virtual llvm::Expected<Binary> buildWith(llvm::ArrayRef<SourceFile> Files,
                                           const std::string &Folder) = 0;

  /// The paths of the user's files that the build reads or may read, measured
  /// or not.
  virtual llvm::Expected<std::vector<std::string>> listInputs() = 0;

  /// How many results of `build` can be in use at once. That many threads may
  /// call `build` at once.
  virtual size_t capacity() const = 0;

  /// The path of a copy of the stored file \p Path, from which a debugger reads
  /// its text.
  virtual std::string shownAt(const std::string &Path) const = 0;
};

struct BuilderSetup {
  const Results &Stored;
  Flavor Kind;
  llvm::ArrayRef<std::string> LinkFlags;
  unsigned Jobs;
  /// A new folder for what all builds share.
  std::string Home;
};

inline constexpr const char *StandAloneRemedy =
    "if it needs more libraries or objects, give them after '--'; if its files "
    "moved, repeat 'fep run'";

/// Fails if \p Stored cannot be built stand-alone. \p Command says what the
/// user wanted to do, for the error message.
llvm::Error checkBuildable(const Results &Stored, llvm::StringRef Command);
/// Fails where `checkBuildable` does. It also fails if the project cannot be
/// built without running its tests, since no `Builder` can serve such a
/// project.
llvm::Error checkTestsRunApart(const Results &Stored, llvm::StringRef Command);

/// Makes a project's builder or a program's, whichever suits the store.
llvm::Expected<std::unique_ptr<Builder>> makeBuilder(const BuilderSetup &Setup);

/// Makes the builder for a program with a pool. The compiler sees the stored
/// text under the files' own names, through a virtual file system. So
/// `__FILE__` and quoted includes mean what they did, later edits do not
/// matter, and no file of the user's is written.
llvm::Expected<std::unique_ptr<Builder>>
makeProgramBuilder(const BuilderSetup &Setup);

/// Makes the builder for a project. It runs the project's own build system on a
/// copy of the checkout.
llvm::Expected<std::unique_ptr<Builder>>
makeProjectBuilder(const BuilderSetup &Setup);

} // namespace fep

#endif
