#include "store/Faults.h"
#include "Commands.h"
#include "Measured.h"
#include "NextSteps.h"
#include "support/Table.h"
#include "support/Text.h"
#include "verify/Builder.h"
#include "verify/RevealFaults.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class FaultsCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"DIR", "", "DIR/NAME/ holds the changed files of a version"},
              Folder);
    Line.require("DIR");
    Line.flag("--replace", "Drop the store's faults from other sources",
              Replaces);
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep faults versions");
    Line.example("fep faults versions && fep score --suite small.txt");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Folder;
  bool Replaces = false;
  std::vector<std::string> LinkFlags;
};

} // namespace

static llvm::StringRef statusOf(const TriedVersion &V) {
  if (V.BuildError)
    return "not-built";
  if (V.Files.Changed.empty())
    return "unchanged";
  return llvm::any_of(V.Verdicts, isKill) ? "revealed" : "not-revealed";
}

static std::vector<std::string> versionsThatAre(llvm::StringRef Status,
                                                const Revelation &Found) {
  std::vector<std::string> Names;
  for (const TriedVersion &V : Found.Versions)
    if (statusOf(V) == Status)
      Names.push_back(V.Name);
  return Names;
}

static std::vector<std::string> revealers(const Results &Run,
                                          const TriedVersion &V) {
  std::vector<std::string> Names;
  for (const auto &[T, Cell] : llvm::zip_equal(Run.Tests, V.Verdicts))
    if (isKill(Cell))
      Names.push_back(T.Name);
  return Names;
}

static std::vector<std::string> changedPaths(const TriedVersion &V) {
  std::vector<std::string> Paths;
  for (const SourceFile &File : V.Files.Changed)
    Paths.push_back(File.Path);
  return Paths;
}

static std::vector<std::string> unstableNames(const Results &Run,
                                              const Revelation &Found) {
  std::vector<std::string> Names;
  for (const size_t Test : Found.Unstable)
    Names.push_back(Run.Tests[Test].Name);
  return Names;
}

static void warnOfWhatIsLeftOut(const Results &Run, const VersionFolder &Listed,
                                const Revelation &Found) {
  constexpr size_t Most = 6;
  if (!Listed.LooseFiles.empty())
    warn("only folders are versions, so this leaves out " +
         someOf(Listed.LooseFiles, Most));
  std::vector<std::string> Unmatched;
  for (const TriedVersion &V : Found.Versions)
    for (const std::string &Name : V.Files.Unmatched)
      Unmatched.push_back(V.Name + "/" + Name);
  if (!Unmatched.empty())
    warn("the program has no source to replace with " + someOf(Unmatched, 3),
         {"name a changed file as the program does; a new one counts only "
          "where the build takes it in"});
  for (const TriedVersion &V : Found.Versions)
    if (V.BuildError)
      warn(fmt::format("version '{}' does not build, and is not stored",
                       printable(V.Name)),
           {printable(*V.BuildError)});
  if (!Found.Unstable.empty())
    warn(fmt::format("{} cannot reveal a fault, since the stand-alone original "
                     "does not give the stored result: {}",
                     counted(Found.Unstable.size(), "test"),
                     someOf(unstableNames(Run, Found), Most)),
         {"the usual causes are a changed input and undefined behaviour"});
}

static llvm::Error requireSomeFault(const Revelation &Found) {
  if (!versionsThatAre("revealed", Found).empty() ||
      !versionsThatAre("not-revealed", Found).empty())
    return llvm::Error::success();
  if (!versionsThatAre("not-built", Found).empty())
    return broken("no changed version builds",
                  {"mend them, or give their libraries after '--'"});
  return badInput("no version changes the program",
                  {"put each version's changed files in its folder, under the "
                   "names that the program gives them"});
}

static Table versionTable(const Revelation &Found) {
  Table Listing({"name", "status", "tests", "different", "crashed", "timed_out",
                 "error"});
  for (const TriedVersion &V : Found.Versions)
    Listing.add({V.Name, statusOf(V), llvm::count_if(V.Verdicts, isKill),
                 llvm::count(V.Verdicts, Verdict::Different),
                 llvm::count(V.Verdicts, Verdict::Crashed),
                 llvm::count(V.Verdicts, Verdict::TimedOut), V.BuildError});
  return Listing;
}

static void printText(const Results &Run, const Revelation &Found,
                      const CommonOptions &Common) {
  llvm::raw_ostream &OS = llvm::outs();
  std::vector<std::vector<std::string>> Lines = {
      {"fault", "changes", "tests", "revealed by"}};
  for (const TriedVersion &V : Found.Versions)
    if (const auto Names = revealers(Run, V); !Names.empty())
      Lines.push_back({V.Name, someOf(changedPaths(V), 2),
                       grouped(Names.size()), someOf(Names, 3)});
  if (Lines.size() > 1) {
    printAligned(OS, Lines, {false, false, true, false});
    OS << '\n';
  }
  OS << fmt::format("Revealed: {} of {}, with {}.\n", grouped(Lines.size() - 1),
                    counted(Found.Versions.size(), "version"),
                    counted(Found.Tests.size(), "test"));
  for (const auto &[Status, Label] :
       {std::pair("not-revealed", "Revealed by no test"),
        std::pair("unchanged", "The same as the original"),
        std::pair("not-built", "Not built")})
    if (const auto Names = versionsThatAre(Status, Found); !Names.empty())
      OS << Label << ": " << printable(llvm::join(Names, ", ")) << '\n';
  NextSteps Next(Common);
  Next.suggest("score --suite FILE", "the faults that a suite reveals");
  Next.suggest("export faults", "the whole matrix");
  Next.print(OS);
}

static Record record(const Results &Run, const VersionFolder &Listed,
                     const Revelation &Found) {
  const Table Listing = versionTable(Found);
  Value::List Faults;
  for (const auto &[Index, V] : llvm::enumerate(Found.Versions)) {
    Record Fields = Listing.record(Index);
    Fields.insert(Fields.end(), {{"files", changedPaths(V)},
                                 {"unmatched_files", V.Files.Unmatched},
                                 {"revealed_by", revealers(Run, V)}});
    Faults.emplace_back(Fields);
  }
  return {{"tests", Found.Tests.size()},
          {"revealed", versionsThatAre("revealed", Found).size()},
          {"faults", Faults},
          {"unstable_tests", unstableNames(Run, Found)},
          {"stray_files", Listed.LooseFiles}};
}

/// With no \p Found, the faults have their names alone.
static std::vector<Fault> faultsOf(const VersionFolder &Listed,
                                   const Revelation *Found) {
  std::vector<Fault> Faults;
  for (const auto &[Index, Name] : llvm::enumerate(Listed.Names)) {
    if (Found && Found->Versions[Index].BuildError)
      continue;
    Faults.push_back({Name, {}, Listed.Path});
    if (Found)
      for (const Verdict Cell : Found->Versions[Index].Verdicts)
        Faults.back().Tests.push_back(isKill(Cell));
  }
  return Faults;
}

llvm::Expected<ExitCode> FaultsCommand::run(const CommonOptions &Common) {
  llvm::Expected<VersionFolder> Listed = listVersions(Folder);
  if (!Listed)
    return Listed.takeError();
  auto Store = LockedStore::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = Store->Reader->results();
  warnOfChangedTests(Run, Common.Store);
  if (llvm::Error E = checkTestsRunApart(Run, "try versions of"))
    return E;
  std::vector<Fault> Faults = Replaces ? std::vector<Fault>() : Run.Faults;
  // A clash of names shows now, and not after all the work.
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, nullptr)))
    return E;

  llvm::Expected<Revelation> Found =
      tryVersions(Run, *Listed, LinkFlags, Common.Jobs);
  if (!Found)
    return Found.takeError();
  warnOfWhatIsLeftOut(Run, *Listed, *Found);
  if (llvm::Error E = requireSomeFault(*Found))
    return E;
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, &*Found)))
    return E;
  if (llvm::Error E = Store->Writer->replaceFaults(std::move(Faults)))
    return E;

  if (Common.Output == Format::Text)
    printText(Run, *Found, Common);
  else if (Common.Output == Format::Csv)
    versionTable(*Found).printCsv(llvm::outs());
  else
    printJson(llvm::outs(), record(Run, *Listed, *Found));
  return ExitCode::Done;
}

std::unique_ptr<Command> makeFaultsCommand() {
  return std::make_unique<FaultsCommand>();
}

} // namespace fep
