#include "generate/patch/Draft.h"

#include "generate/scenario/TestReader.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// The functions in which \p Added kills, the one with the most kills first.
static std::vector<std::string> functionsOf(const Addition &Added,
                                            const Program &Subject) {
  std::map<std::string, size_t> Kills;
  for (const unsigned Mutant : Added.Kills)
    if (const std::string &Name = Subject.Mutants[Mutant].Function;
        !Name.empty())
      ++Kills[Name];
  const auto Names = llvm::make_first_range(Kills);
  std::vector<std::string> Sorted(Names.begin(), Names.end());
  std::ranges::stable_sort(
      Sorted, std::greater(),
      [&](const std::string &Name) { return Kills[Name]; });
  return Sorted;
}

/// A name that is not in \p Taken, for a copy of \p Model that is about
/// \p Topic. A runner may find its cases by how their names start.
static std::string nameFor(const Scenario &Model, const std::string &Topic,
                           std::string &Taken) {
  const bool HasPrefix = llvm::StringRef(Model.Name).starts_with("test");
  for (unsigned Number = 1;; ++Number)
    if (std::string Name = fmt::format("{}{}_pinned_{}",
                                       HasPrefix ? "test_" : "", Topic, Number);
        !llvm::StringRef(Taken).contains(Name)) {
      Taken += " " + Name;
      return Name;
    }
}

/// The end of the `#include` lines at the top of \p Text, outside any `#if`.
/// Those may choose what the system's headers declare, so new ones follow them.
static unsigned endOfIncludes(llvm::StringRef Text) {
  unsigned End = 0;
  int Depth = 0;
  bool FollowsInclude = false;
  for (const llvm::StringRef Line :
       llvm::split(Text.take_front(Text.rfind('\n')), '\n')) {
    llvm::StringRef Words = Line.trim();
    if (Words.ends_with("{") && !Words.starts_with("extern"))
      break;
    if (!Words.consume_front("#"))
      continue;
    Words = Words.ltrim();
    Depth += Words.starts_with("if") - Words.starts_with("endif");
    FollowsInclude |= Words.starts_with("include");
    if (Depth == 0 && std::exchange(FollowsInclude, false))
      End = Line.end() + 1 - Text.begin();
  }
  return End;
}

/// The `#include` lines that \p Added needs, and that \p File lacks.
static TextEdit includesFor(const TestFile &File, llvm::StringRef Added) {
  std::string Lines;
  // A release build would check nothing, and warn of unused variables.
  if (File.needsAssertHeader())
    Lines += "#undef NDEBUG\n#include <assert.h>\n";
  if (File.LacksStrcmp && Added.contains("strcmp("))
    Lines += "#include <string.h>\n";
  return {endOfIncludes(File.Source.Text), 0, Lines};
}

Draft::Draft(const Repertoire &All, const Program &Subject,
             llvm::ArrayRef<StagedAddition> Additions)
    : All(All) {
  std::set<size_t> Supported;
  // Several files may be linked into one program.
  std::string Taken;
  for (const TestFile &File : All.files())
    Taken += File.Source.Text;
  for (const auto &[Index, Added] : llvm::enumerate(Additions)) {
    const Scenario &Model = All.scenarioOf(Added.Own);
    const std::vector<std::string> Functions = functionsOf(Added, Subject);
    const std::string Name =
        Added.IsInPlace
            ? Model.Name
            : nameFor(Model, Functions.empty() ? "fault" : Functions.front(),
                      Taken);
    const std::string Comment = fmt::format(
        "/* Generated from {}.\n * It pins today's behaviour, so review it. */",
        Model.Name);
    Places.push_back(All.fileOf(Added.Own).Source.Path + ": " + Name);
    // The fuzzer's cases follow their support, so it is added before them.
    if (Model.NeedsSupport &&
        Supported.insert(All.fileIndexOf(Added.Own.Scenario)).second) {
      auto &Own = Insertions[All.fileIndexOf(Added.Own.Scenario)];
      Own.insert(Own.begin(), {All.fileOf(Added.Own).Support, {}});
    }
    for (TextEdit &Each : insertionsFor(All, Added, Name, Comment))
      Insertions[All.fileIndexOf(Added.Own.Scenario)].push_back(
          {std::move(Each), Index});
  }
  for (auto &[Index, Own] : Insertions) {
    const TestFile &File = All.files()[Index];
    std::string Added;
    for (const Insertion &Each : Own)
      Added += Each.Edit.Text;
    if (TextEdit Includes = includesFor(File, Added); !Includes.Text.empty())
      Own.insert(Own.begin(), {std::move(Includes), {}});
    if (llvm::StringRef(File.Source.Text).contains("\r\n"))
      for (Insertion &Each : Own) {
        llvm::erase(Each.Edit.Text, '\r');
        Each.Edit.Text = llvm::join(llvm::split(Each.Edit.Text, '\n'), "\r\n");
      }
    std::ranges::stable_sort(
        Own, {}, [](const Insertion &Each) { return Each.Edit.Offset; });
  }
}

std::vector<EditedFile> Draft::files() const {
  std::vector<EditedFile> Files;
  for (const auto &[Index, Own] : Insertions) {
    Files.push_back({All.files()[Index].Source, {}});
    for (const Insertion &Each : Own)
      Files.back().Edits.push_back(Each.Edit);
  }
  return Files;
}

std::vector<SourceFile> Draft::texts() const {
  std::vector<SourceFile> Texts;
  for (const auto &[Original, Edits] : files())
    Texts.push_back({Original.Path, applyEdits(Original.Text, Edits)});
  return Texts;
}

std::set<size_t> Draft::unwelcome() const {
  std::set<size_t> Found;
  for (const auto &[Entry, Patched] : llvm::zip_equal(Insertions, texts())) {
    const auto &[Index, Own] = Entry;
    const std::vector<Complaint> Complaints =
        complaintsAbout(All.files()[Index].Command, Patched.Text);
    size_t Shift = 0;
    for (const auto &[Edit, Addition] : Own) {
      const size_t Begin = Edit.Offset + Shift, End = Begin + Edit.Text.size();
      Shift += Edit.Text.size();
      for (const Complaint &Each : Complaints)
        if (Addition && Begin <= Each.Offset && Each.Offset < End)
          Found.insert(*Addition);
    }
  }
  return Found;
}

} // namespace fep
