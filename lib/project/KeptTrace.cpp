#include "project/KeptTrace.h"

#include "project/BuildAhead.h"
#include "project/TracedMake.h"
#include "support/Files.h"
#include "support/Packing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {
namespace {

struct TraceNote {
  MakeTests Found;
  /// The keys of the lines that must not run: those of Automake's harness, and
  /// the others.
  std::set<std::string> OfHarness, OfRecipes;
  bool MayBuildAhead = false;
  /// Set if some line was stopped after this long.
  std::optional<double> SlowSeconds;

  void serialize(auto &Archive) {
    size_t Count = Found.Tests.size();
    Archive(Count, OfHarness, OfRecipes, MayBuildAhead, SlowSeconds,
            Found.TargetsOfTests, Found.Targets, Found.TargetPaths,
            Found.Deleted, Found.HasAutomakeTests, Found.Generates,
            Found.BuildsApart);
    Found.Tests.resize(Count);
    for (ListedTest &Each : Found.Tests) {
      Test &T = Each.Direct;
      TestCommand &Rules = T.Command;
      Archive(Each.Kind, Each.Unmodelled, Each.OutputMayExcuse, Each.RunsAlone,
              Each.IsSlow, T.Name, T.Line, T.Arguments, Rules.Executable,
              Rules.Directory, Rules.Environment, Rules.Wanted, Rules.Read,
              Rules.SkipCode);
    }
  }
};

std::string notePath(const Workspace &In, const std::string &Command) {
  return fmt::format("{}/traces/{:x}", In.root(), llvm::xxh3_64bits(Command));
}

std::string noteLabel(const Workspace &In) {
  return fmt::format("{:x}",
                     llvm::xxh3_64bits(pack(In.TestsKey, In.SkipTests)));
}

std::set<std::string> skippedKeys(const std::string &Folder) {
  std::set<std::string> Keys;
  for (const std::filesystem::path &File :
       std::filesystem::directory_iterator(Folder))
    for (const std::string &Key : readList(File))
      Keys.insert(Key);
  return Keys;
}

/// Returns whether make has passed, and has come to the lines of \p Note.
llvm::Expected<bool> bringUpToDate(const Workspace &In,
                                   const std::string &Command,
                                   const TraceNote &Note,
                                   const Checkpoint &Before) {
  // A Makefile written by hand may rely on the order of its prerequisites.
  const bool IsParallel = Note.Found.HasAutomakeTests && Note.OfRecipes.empty();
  if (!IsParallel && Note.MayBuildAhead)
    if (llvm::Error Problem = buildAhead(In, Command, Before).takeError())
      return Problem;
  llvm::Expected<ScratchFolder> Skipped = ScratchFolder::create();
  if (!Skipped)
    return Skipped.takeError();
  llvm::Expected<std::optional<bool>> Passed =
      runWithoutTests(In,
                      traced(In, Command) + keepingFiles(Note.Found.Deleted) +
                          (IsParallel ? " -j \"$FEP_JOBS\"" : ""),
                      {"FEP_SKIP=" + llvm::join(Note.OfRecipes, "\n"),
                       "FEP_SKIPPED=" + Skipped->path()},
                      *Skipped, Before);
  if (!Passed)
    return Passed.takeError();
  std::set<std::string> Expected = Note.OfHarness;
  Expected.insert(Note.OfRecipes.begin(), Note.OfRecipes.end());
  return Passed->value_or(false) && skippedKeys(Skipped->path()) == Expected;
}

/// Removes the results that Automake's harness got for the skipped tests.
void removeLogs(const MakeTests &Found) {
  for (const std::vector<TestTarget> &Targets : Found.TargetsOfTests)
    if (const TestTarget &Own = Targets.back();
        Own.IsOfAutomake && Own.Name.ends_with(".log"))
      for (const char *Suffix : {".log", ".trs"})
        removeTree((std::filesystem::path(Own.Folder) / Own.Name)
                       .replace_extension(Suffix));
}

} // namespace

llvm::Error keepTrace(const Workspace &In, const std::string &Command,
                      llvm::ArrayRef<ShellCall> Calls, const MakeTests &Found,
                      bool MayBuildAhead) {
  TraceNote Note = {Found, {}, {}, MayBuildAhead, {}};
  for (const ShellCall &Each : Calls) {
    const bool IsOfTest = llvm::is_contained(Found.Calls, &Each);
    // A failure may have hidden tests, and a skipped make would build nothing.
    if (Each.Forgiven || (IsOfTest && Each.Recursed))
      return llvm::Error::success();
    // To run a lone line to its end would show nothing more.
    if (Each.WasStopped &&
        llvm::any_of(Found.Calls,
                     [&](const ShellCall *Line) { return Line != &Each; }))
      Note.SlowSeconds = In.SlowSeconds;
    if (Each.isOfHarness())
      Note.OfHarness.insert(Each.key());
    else if (Each.isRecipeLine() &&
             (IsOfTest || (!Each.builds() &&
                           llvm::is_contained(Found.Targets, Each.Target))))
      Note.OfRecipes.insert(Each.key());
  }
  constexpr size_t LongestVariable = 100'000;
  if (llvm::join(Note.OfRecipes, "\n").size() > LongestVariable)
    return llvm::Error::success();
  return writeFile(notePath(In, Command), seal(noteLabel(In), pack(Note)));
}

llvm::Expected<std::optional<MakeTests>> recallTrace(const Workspace &In,
                                                     const std::string &Command,
                                                     const Checkpoint &Before) {
  const std::string Path = notePath(In, Command);
  std::optional<TraceNote> Note = unpackSealed<TraceNote>(
      noteLabel(In), llvm::expectedToOptional(readFile(Path)).value_or(""));
  if (!Note || (Note->SlowSeconds &&
                (!In.SlowSeconds || In.SlowSeconds > Note->SlowSeconds)))
    return std::nullopt;
  llvm::Expected<bool> Holds = bringUpToDate(In, Command, *Note, Before);
  if (!Holds)
    return Holds.takeError();
  // Even if it holds, a recipe such as `clean` may have removed files.
  if (llvm::Error Problem =
          *Holds ? Before.undo([](FileTime) { return false; }).takeError()
                 : Before.undoAll())
    return Problem;
  if (!*Holds) {
    removeTree(Path);
    return std::nullopt;
  }
  removeLogs(Note->Found);
  return std::move(Note->Found);
}

} // namespace fep
