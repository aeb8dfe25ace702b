#include "model/PlaceFilter.h"

#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <fnmatch.h>

namespace fep {

/// `*` also matches `/`. So `**/` differs from `*/` only in that it may match
/// no folder at all.
static bool matchesFromStart(const std::string &Glob, const char *Path) {
  if (fnmatch(Glob.c_str(), Path, FNM_LEADING_DIR) == 0)
    return true;
  const size_t Stars = Glob.find("**/");
  return Stars != std::string::npos &&
         matchesFromStart(std::string(Glob).erase(Stars, 3), Path);
}

bool matchesFile(llvm::StringRef Glob, const std::string &Path,
                 const std::string &Project) {
  const std::string Bare = Glob.rtrim('/').str();
  if (Glob.starts_with("/"))
    return matchesFromStart(Bare, Path.c_str());
  const std::string Relative =
      std::filesystem::path(Path).lexically_relative(Project);
  if (Bare == ".")
    return !Relative.starts_with("../");
  if (Bare.starts_with("./"))
    return matchesFromStart(Bare.substr(2), Relative.c_str());
  for (llvm::StringRef Rest = Relative; !Rest.empty();
       Rest = Rest.split('/').second)
    if (matchesFromStart(Bare, Rest.data()))
      return true;
  return false;
}

void PlaceFilter::matchNames(const std::string &File,
                             llvm::StringRef Function) {
  LastFile = File;
  LastFunction = Function;
  for (const auto &[Index, P] : llvm::enumerate(Wanted.Places))
    NameMatches[Index] =
        P.Kind == Exclusion::Function
            ? fnmatch(P.Glob.c_str(), LastFunction.c_str(), 0) == 0
            : P.Glob.empty() || matchesFile(P.Glob, File, Wanted.Project);
}

std::optional<Exclusion> PlaceFilter::excludes(const Location &Where,
                                               llvm::StringRef Function) {
  if (Where.File != LastFile || Function != LastFunction)
    matchNames(Where.File, Function);
  std::optional<Exclusion> Why;
  // Every pattern is tried, so that `HasMatched` is right for each.
  for (const Exclusion Kind :
       {Exclusion::Lines, Exclusion::Function, Exclusion::File}) {
    bool MustMatch = false;
    bool IsIncluded = false;
    for (const auto &[Index, P] : llvm::enumerate(Wanted.Places)) {
      if (P.Kind != Kind)
        continue;
      MustMatch |= !P.Excludes;
      if (!NameMatches[Index] || Where.Line < P.FirstLine ||
          Where.Line > P.LastLine)
        continue;
      HasMatched[Index] = true;
      IsIncluded |= !P.Excludes;
      if (P.Excludes)
        Why = Kind;
    }
    if (MustMatch && !IsIncluded)
      Why = Kind;
  }
  return Why;
}

std::vector<std::string> PlaceFilter::unmatched() const {
  std::vector<std::string> Patterns;
  for (const auto &[Index, P] : llvm::enumerate(Wanted.Places))
    if (!HasMatched[Index])
      Patterns.push_back(P.Shown);
  return Patterns;
}

} // namespace fep
