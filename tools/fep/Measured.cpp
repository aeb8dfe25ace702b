#include "Measured.h"

#include "exchange/Import.h"
#include "exchange/Marks.h"
#include "report/Text.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (!Store || (*Store)->results().Complete)
    return Store;
  const Origin &From = (*Store)->results().From;
  warn("the run is not complete, so these results rest on part of its cells",
       {From.StopsAtFirstKill ? "repeat 'fep run' without --first-kill"
        : From.BudgetSeconds  ? "repeat 'fep run' with a larger --budget"
                              : "repeat 'fep run' and let it finish"});
  return Store;
}

llvm::Expected<std::vector<Verdict>> readColumn(StoreReader &Store,
                                                size_t Index) {
  std::vector<Verdict> Column(Store.results().Tests.size(), Verdict::NotRun);
  if (llvm::Error E =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Column[Test] = Row[Index];
          }))
    return E;
  return Column;
}

static void warnOfRefuted(llvm::ArrayRef<std::string> Ids,
                          const CommonOptions &Common) {
  if (Ids.empty())
    return;
  warn(fmt::format("tests kill {} that {} calls equivalent: {}",
                   counted(Ids.size(), "mutant"), MarksPath, someOf(Ids, 3)),
       {"the kill counts; see it with: " +
            Common.commandLine("show " + Ids.front()),
        "take the mark off with: fep mark --remove " + Ids.front()});
}

/// Marks are read where fep runs, since a store may have moved.
static void warnOfMarksElsewhere(const std::string &Project) {
  const std::string Theirs = Project + "/" + MarksPath;
  if (llvm::sys::fs::exists(Theirs) &&
      !llvm::sys::fs::equivalent(Theirs, MarksPath))
    warn(fmt::format("the marks in {} are not applied", printable(Theirs)),
         {"run fep in that folder"});
}

llvm::Expected<Measured> Measured::open(const CommonOptions &Common,
                                        const std::string &Suite) {
  return of(openStore(Common), Common, Suite);
}

llvm::Expected<Measured>
Measured::of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
             const CommonOptions &Common, const std::string &Suite) {
  if (!Opened)
    return Opened.takeError();
  std::unique_ptr<StoreReader> Store = std::move(*Opened);
  const Results &Run = Store->results();
  llvm::BitVector Chosen(Run.Tests.size(), true);
  if (!Suite.empty())
    if (llvm::Error E = readSuite(Suite, TestNames(Run.Tests)).moveInto(Chosen))
      return E;

  llvm::Expected<MarksFile> Marked = MarksFile::read(MarksPath);
  if (!Marked)
    return Marked.takeError();
  warnOfMarksElsewhere(Run.From.Project);

  Tally Counts(Run.Subject);
  if (Run.From.StopsAtFirstKill)
    Counts.setStoppedAtKills();
  const llvm::BitVector IsWhole = Run.wholePrograms();
  llvm::BitVector InCases;
  for (size_t Test = 0; Test < Run.Tests.size(); ++Test)
    if (Run.Tests[Test].CaseOf && Chosen[Test])
      InCases |= Run.Histories[Test].Covered[Criterion::Statement];
  // A kill refutes a mark even if its test is not in the suite.
  Tally Others(Run.Subject);
  if (llvm::Error E =
          Store->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            (Chosen[Test] ? Counts : Others)
                .add(Run.Histories[Test], Row,
                     IsWhole[Test] ? InCases : llvm::BitVector());
          }))
    return E;

  llvm::BitVector Killed;
  for (size_t Index = 0; Index < Run.Subject.Mutants.size(); ++Index)
    Killed.push_back(isKill(Counts.furthest(Index)) ||
                     isKill(Others.furthest(Index)));
  Equivalents Alike(Run, std::move(Marked->Marks), Killed);
  for (size_t Index = 0; Index < Killed.size(); ++Index)
    if (Alike.contains(Index))
      Counts.setEquivalent(Index);
  warnOfRefuted(Alike.refuted(), Common);
  return Measured{std::move(Store), std::move(Counts), std::move(Alike)};
}

std::vector<std::string> coverageNames() {
  std::vector<std::string> Names;
  for (const Criterion C : AllCriteria)
    Names.push_back(name(C).str());
  return Names;
}

} // namespace fep
