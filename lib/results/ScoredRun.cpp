#include "results/ScoredRun.h"

#include "analysis/adequacy/MarkPlaces.h"
#include "exchange/MatrixInput.h"
#include "results/Lookup.h"
#include "results/Marks.h"
#include "results/OpenStore.h"
#include "store/Narrowing.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <set>

namespace fep {

static void warnOfRefuted(llvm::ArrayRef<std::string> Ids,
                          const std::string &Folder) {
  if (Ids.empty())
    return;
  warn(fmt::format("tests kill {} that {} calls equivalent: {}",
                   counted(Ids.size(), "mutant"), MarksPath, someOf(Ids, 3)),
       {"the kill counts; see it with: " +
            followUp("show " + Ids.front(), Folder),
        "take the mark off with: fep mark --remove " + Ids.front()});
}

static void warnOfCovered(const Program &Subject,
                          llvm::ArrayRef<ComponentRef> Refuted,
                          const std::string &Folder) {
  if (Refuted.empty())
    return;
  std::vector<std::string> Ids;
  for (const ComponentRef Which : Refuted)
    Ids.push_back(Subject[Which].Id);
  warn(fmt::format("tests cover {} that {} calls infeasible: {}",
                   counted(Ids.size(), "requirement"), MarksPath,
                   someOf(Ids, 3)),
       {"that counts; see it with: " +
            printable(followUp("show " + shellWord(Ids.front()), Folder)),
        "take the mark off with: fep mark --remove " +
            Subject[Refuted.front()].Key});
}

/// Marks are read where fep runs, since a store may have moved.
static void warnOfMarksElsewhere(const std::string &Project) {
  const std::string Theirs = Project + "/" + MarksPath;
  if (llvm::sys::fs::exists(Theirs) &&
      !llvm::sys::fs::equivalent(Theirs, MarksPath))
    warn(fmt::format("the marks in {} are not applied", printable(Theirs)),
         {"run fep in that folder"});
}

static llvm::Expected<ScoredRun> openQuietly(const std::string &Folder,
                                             const std::string &Suite) {
  std::vector<std::string> ChangedTests;
  llvm::Expected<ScoredRun> Data =
      ScoredRun::of(openStoreAsIs(Folder, &ChangedTests), Folder, Suite);
  if (Data)
    Data->ChangedTests = std::move(ChangedTests);
  return Data;
}

llvm::Expected<ScoredRun> ScoredRun::open(const std::string &Folder,
                                          const std::string &Suite) {
  llvm::Expected<ScoredRun> Data = openQuietly(Folder, Suite);
  if (Data)
    warnIfIncomplete(Data->run());
  return Data;
}

llvm::Expected<ScoredRun> ScoredRun::openForFates(const std::string &Folder) {
  llvm::Expected<ScoredRun> Data = openQuietly(Folder, "");
  if (Data && Data->Counts.hasOpenFates())
    warnIfIncomplete(Data->run());
  return Data;
}

llvm::Expected<ScoredRun>
ScoredRun::of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
              const std::string &Folder, const std::string &Suite,
              const std::string &MarksIn) {
  if (!Opened)
    return Opened.takeError();
  std::unique_ptr<StoreReader> Store = withoutPerturbations(std::move(*Opened));
  const Results &Run = Store->results();
  llvm::BitVector Chosen(Run.Tests.size(), true);
  if (!Suite.empty())
    if (llvm::Error E = readSuite(Suite, TestNames(Run.Tests)).moveInto(Chosen))
      return E;

  llvm::Expected<MarksFile> Marked =
      MarksFile::read(MarksIn.empty() ? MarksPath : MarksIn + "/" + MarksPath);
  if (!Marked)
    return Marked.takeError();
  if (MarksIn.empty())
    warnOfMarksElsewhere(Run.From.Project);

  if (const std::vector<std::string> Ids =
          placeMarks(Marked->Marks, Run.Subject);
      !Ids.empty())
    warn(fmt::format("{} in {} could be on any of several identical "
                     "statements, and so {} for none: {}",
                     counted(Ids.size(), "mark"), MarksPath,
                     Ids.size() == 1 ? "counts" : "count", someOf(Ids, 3)),
         {"take one off with 'fep mark --remove " + Ids.front() +
          "', and mark what is meant anew"});

  Tally Counts(Run);
  const llvm::BitVector IsWhole = Run.wholePrograms();
  const llvm::BitVector InCases = statementsInCases(Run, Chosen);
  // A kill refutes a mark even if its test is not in the suite.
  Tally Others(Run.Subject);
  if (llvm::Error E =
          Store->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Tally &Into = Chosen[Test] ? Counts : Others;
            if (Run.Tests[Test].isGenerated())
              Into.addGenerated(Run.Histories[Test], Row);
            else
              Into.add(Run.Histories[Test], Row,
                       IsWhole[Test] ? InCases : llvm::BitVector());
            if (Run.isCutShort() && Chosen[Test] && !Run.Tests[Test].CaseOf)
              Counts.noteGaps(Row);
          }))
    return E;
  if (Run.isCutShort())
    Counts.limitToSample(Run);

  llvm::BitVector Killed;
  for (size_t Index = 0; Index < Run.Subject.Mutants.size(); ++Index)
    Killed.push_back(isKill(Counts.furthest(Index)) ||
                     isKill(Others.furthest(Index)));
  Equivalents Alike(Run, Marked->judged(EquivalentWord), Killed);
  for (size_t Index = 0; Index < Killed.size(); ++Index)
    if (Alike.contains(Index))
      Counts.setEquivalent(Index);
  warnOfRefuted(Alike.refuted(), Folder);
  Infeasibles Excluded(Run, Marked->judged(InfeasibleWord));
  warnOfCovered(Run.Subject, Excluded.refuted(), Folder);
  return ScoredRun{std::move(Store),    Folder,
                   std::move(Counts),   std::move(Alike),
                   std::move(Excluded), std::move(Chosen)};
}

std::vector<std::string> ScoredRun::testsCovering(ComponentRef Which) const {
  std::vector<std::string> Names;
  for (const unsigned Test : Chosen.set_bits())
    if (run().Histories[Test].Covered[Which.Kind][Which.Index])
      Names.push_back(run().Tests[Test].Name);
  return Names;
}

std::vector<ComponentRef>
ScoredRun::requirements(const Criterion &Wanted,
                        llvm::ArrayRef<ComponentRef> Within) const {
  return inFunctions(requirementsOf(Wanted, subject(), Excluded), subject(),
                     Within);
}

std::vector<TruthTable>
ScoredRun::truthTables(llvm::ArrayRef<ComponentRef> Within) const {
  std::vector<TruthTable> All = truthTablesOf(subject()), Wanted;
  for (const ComponentRef Whole :
       inFunctions(subject().components(ComponentKind::WholeDecision),
                   subject(), Within))
    Wanted.push_back(std::move(All[Whole.Index]));
  return Wanted;
}

std::vector<Gap> ScoredRun::gaps(const Criterion &Wanted,
                                 llvm::ArrayRef<ComponentRef> Within) const {
  if (!Wanted.IsUniqueCause)
    return rankGaps(requirements(Wanted, Within), subject(), Counts, Excluded);
  std::vector<Gap> Missing;
  for (const TruthTable &Each : truthTables(Within))
    for (const ComponentRef Evaluation :
         missingForUniqueCause(Each, Counts, Excluded))
      Missing.push_back({Evaluation});
  return Missing;
}

} // namespace fep
