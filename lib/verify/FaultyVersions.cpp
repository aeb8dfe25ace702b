#include "verify/FaultyVersions.h"

#include "project/Mirror.h"
#include "support/Error.h"
#include "support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

static constexpr const char *LayoutRemedy =
    "give a folder in which NAME/ holds the changed files of each version";

llvm::Expected<VersionFolder> listVersions(const std::string &Path) try {
  VersionFolder Found = {fs::canonical(Path), {}, {}};
  for (const fs::directory_entry &Entry : fs::directory_iterator(Path))
    if (const std::string Name = Entry.path().filename();
        !Name.starts_with('.'))
      (Entry.is_directory() ? Found.Names : Found.LooseFiles).push_back(Name);
  if (Found.Names.empty())
    return badInput(fmt::format("'{}' has no versions", Path), {LayoutRemedy});
  for (std::vector<std::string> *Names : {&Found.Names, &Found.LooseFiles})
    llvm::sort(*Names, [](llvm::StringRef A, llvm::StringRef B) {
      return A.compare_numeric(B) < 0;
    });
  return Found;
} catch (const fs::filesystem_error &Problem) {
  return badInput(
      fmt::format("cannot read '{}': {}", Path, Problem.code().message()),
      {LayoutRemedy});
}

static std::vector<std::string>
inputsNamed(const std::string &Name, const fs::path &Project,
            llvm::ArrayRef<std::string> Inputs) {
  if (llvm::is_contained(Inputs, Name))
    return {Name};
  std::vector<std::string> Found;
  for (const std::string &Path : Inputs)
    if ((Project / Path).lexically_normal().native().ends_with("/" + Name))
      Found.push_back(Path);
  return Found;
}

llvm::Expected<std::string> originalText(const Results &Stored,
                                         const std::string &Path) {
  if (const SourceFile *Measured = Stored.Subject.file(Path))
    return Measured->Text;
  return readFile(fs::path(Stored.From.Project) / Path);
}

llvm::Expected<Version> readVersion(const std::string &Folder,
                                    const Results &Stored,
                                    llvm::ArrayRef<std::string> Inputs) {
  llvm::Expected<Listing> Entries = listCheckout(Folder, "");
  if (!Entries)
    return Entries.takeError();
  Version Read;
  // Where the version's folder stands in the project.
  fs::path Base;
  for (const std::string &Name : llvm::make_first_range(*Entries)) {
    const fs::path File = fs::path(Folder) / Name;
    if (std::error_code Dangling; !fs::is_regular_file(File, Dangling))
      continue;
    llvm::Expected<std::string> Text = readFile(File);
    if (!Text)
      return Text.takeError();
    const bool IsText = !llvm::is_contained(*Text, '\0');
    const auto Paths = inputsNamed(Name, Stored.From.Project, Inputs);
    if (Paths.empty() || !IsText) {
      Read.Unmatched.push_back(Name);
      if (IsText)
        Read.Added.push_back({Name, *Text});
      continue;
    }
    if (Paths.size() > 1)
      return badInput(fmt::format("'{}' could be '{}' or '{}'", File.native(),
                                  Paths[0], Paths[1]),
                      {"give it the path that it has in the project"});
    llvm::Expected<std::string> Original = originalText(Stored, Paths.front());
    if (!Original)
      return Original.takeError();
    if (*Original == *Text)
      continue;
    Read.Changed.push_back({Paths.front(), *Text});
    Base = Paths.front();
    for (auto Parts = llvm::count(Name, '/') + 1; Parts > 0; --Parts)
      Base /= "..";
  }
  for (SourceFile &File : Read.Added)
    File.Path = (Base / File.Path).lexically_normal();
  return Read;
}

} // namespace fep
