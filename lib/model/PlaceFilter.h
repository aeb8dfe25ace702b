// Holds places in the source against the user's patterns.

#ifndef FEP_MODEL_PLACEFILTER_H
#define FEP_MODEL_PLACEFILTER_H

#include "model/Choice.h"
#include "model/Program.h"

namespace fep {

/// Whether \p Glob names the file at the absolute \p Path, or a folder above
/// it. It may start at any folder within \p Project, unless it starts with `./`
/// or `/`.
bool matchesFile(llvm::StringRef Glob, const std::string &Path,
                 const std::string &Project);

class PlaceFilter {
public:
  explicit PlaceFilter(const Choice &Wanted)
      : Wanted(Wanted), NameMatches(Wanted.Places.size()),
        HasMatched(Wanted.Places.size()) {}

  /// Why a mutant at this place is left out, if it is.
  std::optional<Exclusion> excludes(const Location &Where,
                                    llvm::StringRef Function);

  /// The patterns that no place has matched so far.
  std::vector<std::string> unmatched() const;

private:
  void matchNames(const std::string &File, llvm::StringRef Function);

  const Choice &Wanted;
  /// The file and the function that `NameMatches` is about.
  std::string LastFile, LastFunction;
  /// For each pattern.
  std::vector<bool> NameMatches, HasMatched;
};

} // namespace fep

#endif
