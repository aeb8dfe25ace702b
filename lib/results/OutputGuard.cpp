#include "results/OutputGuard.h"

#include "results/Marks.h"
#include "results/ReportData.h"
#include "support/Error.h"
#include "support/Text.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

static std::string keyOf(const std::string &Path) {
  std::error_code Unknown;
  return fs::weakly_canonical(fs::absolute(Path, Unknown), Unknown);
}

void OutputGuard::protect(const std::string &Path, std::string What) {
  if (!Path.empty())
    Uses[keyOf(Path)] = std::move(What);
}

void OutputGuard::protect(const Results &Run, const std::string &Folder) {
  protect(Folder, "the store");
  protect(storeFile(Folder), "the store");
  for (const fs::path Root : {rootOf(Run, Folder), Run.From.Project}) {
    protect(Root / MarksPath, "the file of marks");
    protect(Root / "fep.toml", "the configuration");
    if (!Run.From.Pool.empty())
      protect(Root / Run.From.Pool, "the pool of tests");
    for (const SourceFile &File : Run.Subject.Files)
      protect(Root / File.Path, "a measured source");
  }
}

llvm::Error OutputGuard::claim(const std::string &Path,
                               llvm::StringRef Option) {
  if (Path.empty())
    return llvm::Error::success();
  const auto [Use, IsFree] = Uses.try_emplace(
      keyOf(Path), fmt::format("the file of {} too", Option.str()));
  if (IsFree)
    return llvm::Error::success();
  return badInput(fmt::format("'{}' is {}", printable(Path), Use->second),
                  {fmt::format("give {} a place of its own", Option.str())});
}

} // namespace fep
