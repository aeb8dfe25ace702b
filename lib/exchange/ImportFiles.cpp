#include "exchange/ImportFiles.h"

#include "exchange/BundleModel.h"
#include "support/Error.h"
#include "support/Lines.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

static constexpr const char *NamingRemedy =
    "name each file after --kills, --coverage, --faults, --lcov or --sir";

/// The list for a file with this name, or null.
static std::vector<std::string> *listFor(ImportFiles &Files,
                                         const std::string &Path) {
  const fs::path Name = withoutCompression(Path).lower();
  const std::string Stem = Name.stem(), Extension = Name.extension();
  if (Name.filename() == "fault-matrix")
    return &Files.SirFaults;
  if (Extension == ".info" || Extension == ".lcov")
    return &Files.Lcov;
  if (Extension != ".csv" && Extension != ".tsv" && Extension != ".json")
    return nullptr;
  if (Stem == "kills" || Stem == "verdicts" || Stem == "outcomes")
    return &Files.Kills;
  if (Stem == "faults")
    return &Files.Faults;
  if (Stem == "mutants" && Extension != ".json")
    return &Files.Mutants;
  for (const ComponentKind Kind : PlainKinds)
    if (Stem == "coverage-" + name(Kind).str())
      return &Files.Coverage[Kind];
  return nullptr;
}

llvm::Error ImportFiles::add(const std::string &Path) try {
  if (!fs::is_directory(fs::canonical(Path))) {
    std::vector<std::string> *List = listFor(*this, Path);
    if (!List)
      return badInput(
          fmt::format("the name of '{}' does not say what it holds", Path),
          {NamingRemedy});
    List->push_back(Path);
    return llvm::Error::success();
  }
  if (fs::exists(fs::path(Path) / ModelFile)) {
    Bundles.push_back(Path);
    return llvm::Error::success();
  }
  std::vector<std::string> Entries;
  for (const fs::directory_entry &Entry : fs::directory_iterator(Path))
    Entries.push_back(Entry.path());
  llvm::sort(Entries, [](llvm::StringRef A, llvm::StringRef B) {
    return A.compare_numeric(B) < 0;
  });
  const size_t Before = all().size();
  for (const std::string &Entry : Entries)
    if (!fs::path(Entry).filename().native().starts_with('.')) {
      std::vector<std::string> *List = listFor(*this, Entry);
      (List ? *List : PassedOver).push_back(Entry);
    }
  if (all().size() == Before)
    return badInput(
        fmt::format("'{}' is no bundle, and has no file such as kills.csv",
                    Path),
        {NamingRemedy});
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return badInput(
      fmt::format("cannot read '{}': {}", Path, Problem.code().message()),
      {"check its name and permissions"});
}

std::vector<std::string> ImportFiles::all() const {
  std::vector<std::string> All = Bundles;
  for (const std::vector<std::string> &OfKind : Coverage.Items)
    llvm::append_range(All, OfKind);
  for (const auto *List :
       {&Lcov, &Kills, &Mutants, &Faults, &SirFaults, &Times})
    llvm::append_range(All, *List);
  return All;
}

} // namespace fep
