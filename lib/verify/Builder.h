// Builds the original or one mutant stand-alone, from the text in the store.
//
// The compiler sees that text under the files' own names, through a virtual
// file system. So `__FILE__` and quoted includes mean what they did, later
// edits do not matter, and no file of the user's is written.

#ifndef FEP_VERIFY_BUILDER_H
#define FEP_VERIFY_BUILDER_H

#include "model/Results.h"
#include "llvm/Support/Error.h"

namespace fep {

enum class Flavor : uint8_t {
  /// With the flags of the run.
  AsMeasured,
  Sanitized,
  /// ThreadSanitizer, which cannot share a build with the others.
  RaceChecked,
  Unoptimized,
  Optimized,
};

inline bool hasSanitizer(Flavor Kind) {
  return Kind == Flavor::Sanitized || Kind == Flavor::RaceChecked;
}

struct Binary {
  /// Empty if the build failed.
  std::string Path;
  /// Why it failed.
  std::string Messages;
};

class Builder {
public:
  /// Builds the original in the new folder \p Folder.
  static llvm::Expected<Builder> create(const Results &Stored, Flavor Kind,
                                        llvm::ArrayRef<std::string> LinkFlags,
                                        const std::string &Folder);

  const Binary &original() const { return Original; }

  /// Builds \p M in the new folder \p Folder. Threads may call this at once.
  llvm::Expected<Binary> build(const Mutant &M,
                               const std::string &Folder) const;

private:
  Builder(const Results &Stored, Flavor Kind,
          llvm::ArrayRef<std::string> LinkFlags, std::string Home)
      : Stored(Stored), Kind(Kind), LinkFlags(LinkFlags),
        Home(std::move(Home)) {}

  llvm::Expected<Binary> buildIn(const std::string &Folder,
                                 const Mutant *M) const;
  llvm::Error writeSources(size_t Unit, const std::string &Folder,
                           llvm::ArrayRef<SourceFile> Changed) const;
  std::vector<std::string> compileCommand(size_t Unit,
                                          const std::string &Folder) const;
  std::vector<std::string> linkCommand(llvm::ArrayRef<std::string> Objects,
                                       const std::string &Program) const;

  const Results &Stored;
  Flavor Kind;
  llvm::ArrayRef<std::string> LinkFlags;
  /// The original's folder, whose objects the mutants share.
  std::string Home;
  Binary Original;
};

} // namespace fep

#endif
