#include "generate/patch/FuzzTargets.h"

#include "model/Language.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>

namespace fep {

static std::string textOf(const std::string &Project, const std::string &Path) {
  return llvm::expectedToOptional(readFile(Project + "/" + Path)).value_or("");
}

/// A few short inputs from the folders below that of \p Target, where a corpus
/// mostly is, and one that needs no corpus.
static std::vector<std::string> seedsFor(const std::string &Target,
                                         const std::string &Project,
                                         const Listing &Files) {
  constexpr size_t MostSeeds = 8, LongestSeed = 300;
  const std::string Folder = Target.substr(0, Target.rfind('/') + 1);
  std::vector<std::string> Seeds = {"00000000"};
  for (const llvm::StringRef Path : llvm::make_first_range(Files)) {
    std::error_code NoFile;
    if (Seeds.size() < MostSeeds && !Folder.empty() &&
        Path.starts_with(Folder) && Path.substr(Folder.size()).contains('/') &&
        !isSourceCode(Path.str()) &&
        std::filesystem::file_size(Project + "/" + Path.str(), NoFile) <=
            LongestSeed)
      Seeds.push_back(textOf(Project, Path.str()));
  }
  return Seeds;
}

void hostFuzzTargets(llvm::MutableArrayRef<TestFile> Hosts,
                     const std::string &Project, const Listing &Files,
                     const llvm::StringSet<> &Library) {
  // Each try parses a file, and files that are built alike fail alike.
  constexpr size_t MostTries = 4;
  const llvm::Regex Definition(std::string(FuzzFunction) +
                               R"([[:space:]]*\([^;{)]*\)[[:space:]]*\{)");
  std::vector<TestFile *> Likely;
  for (TestFile &Each : Hosts)
    Likely.push_back(&Each);
  std::ranges::stable_sort(Likely, std::greater(), [](const TestFile *Each) {
    return Each->Scenarios.size();
  });
  for (const std::string &Path : llvm::make_first_range(Files)) {
    if (!isSourceCode(Path) || !Definition.match(textOf(Project, Path)))
      continue;
    const std::vector<std::string> Seeds = seedsFor(Path, Project, Files);
    const auto End = Likely.begin() +
                     static_cast<ptrdiff_t>(std::min(MostTries, Likely.size()));
    const auto Host = std::find_if(Likely.begin(), End, [&](TestFile *Each) {
      return hostFuzzTarget(*Each, Path, Seeds, Library);
    });
    if (Host != End)
      Likely.erase(Host);
    else
      llvm::errs() << "  not used, as no file of tests can include it: "
                   << printable(Path) << '\n';
  }
}

} // namespace fep
