// Matches places in the source against the user's patterns for files, functions
// and lines.

#ifndef FEP_MODEL_PLACEFILTER_H
#define FEP_MODEL_PLACEFILTER_H

#include "model/Choice.h"
#include "model/Program.h"

namespace fep {

/// Whether \p Glob matches the file at the absolute \p Path, or a folder above
/// that file. A glob that starts with `/` is absolute, and one that starts with
/// `./` is relative to \p Project. Any other may start at any folder within the
/// project.
bool matchesFile(llvm::StringRef Glob, const std::string &Path,
                 const std::string &Project);

class PlaceFilter {
public:
  explicit PlaceFilter(const Choice &Wanted)
      : Wanted(Wanted), NameMatches(Wanted.Places.size()),
        HasMatched(Wanted.Places.size()) {}

  /// Returns why a mutant at this place is left out, or nothing if it is kept.
  std::optional<Exclusion> excludes(const Location &Where,
                                    llvm::StringRef Function);

  /// The patterns that no place has matched so far.
  std::vector<std::string> unmatched() const;

private:
  void matchNames(const std::string &File, llvm::StringRef Function);

  const Choice &Wanted;
  /// The file and the function that `NameMatches` was last computed for.
  std::string LastFile, LastFunction;
  /// For each pattern: whether it matches that file or function, and whether it
  /// has matched any place so far.
  std::vector<bool> NameMatches, HasMatched;
};

} // namespace fep

#endif
