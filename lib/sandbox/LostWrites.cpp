#include "sandbox/LostWrites.h"

#include "sandbox/FileWatch.h"
#include <filesystem>
#include <mutex>

namespace fep {

static std::mutex Lock;
static PathSet OfBuild;

void setLostWrites(PathSet Paths) {
  const std::lock_guard Held(Lock);
  OfBuild = std::move(Paths);
}

PathSet lostWrites() {
  const std::lock_guard Held(Lock);
  return OfBuild;
}

void LostWriteWatch::note(const HeldCall &Call, const Access &Wanted) {
  // A path does not resolve if its folder is lost too.
  const std::string Path =
      Wanted.Path.empty()
          ? std::filesystem::path(Wanted.Spelled).lexically_normal().native()
          : Wanted.Path;
  if (!Lost.contains(Path))
    return;
  const auto Below = Lost.lower_bound(Path + "/");
  const bool IsFolder = Below != Lost.end() && isWithin(*Below, Path);
  if (Wanted.mayWrite())
    Written.insert(Path);
  // Many tools ask whether they have a folder of settings, and do without.
  else if (!IsFolder || Wanted.Opens || Call.Number == SYS_chdir)
    Read.insert(Path);
}

std::optional<Hindrance> LostWriteWatch::checkAtEnd() const {
  for (const std::string &Path : Read)
    if (!Written.contains(Path))
      return missingWrite(Path);
  return std::nullopt;
}

Hindrance missingWrite(const std::string &Path) {
  return {"reading what the build wrote to " + quotedPath(Path),
          "a build keeps only what it writes to its copy of the project; have "
          "it write there, or make that folder and name it in FEP_WRITABLE"};
}

} // namespace fep
