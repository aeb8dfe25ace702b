#include "Measured.h"

#include "analysis/adequacy/MarkPlaces.h"
#include "analysis/suite/Goals.h"
#include "exchange/Import.h"
#include "model/Imports.h"
#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "reuse/Inputs.h"
#include "store/Narrowing.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <set>

namespace fep {

std::vector<std::string> warnOfChangedTests(const Results &Run,
                                            const std::string &Folder) {
  std::vector<std::string> Changed = changedTestFiles(Run, rootOf(Run, Folder));
  if (!Changed.empty())
    warn("the tests have changed since the run: " + someOf(Changed, 3),
         {fmt::format("these results are of the tests as they were; repeat "
                      "'fep {}' for today's",
                      Run.hasOnlyHistories() ? "record" : "run")});
  return Changed;
}

static llvm::Expected<std::unique_ptr<StoreReader>>
openWarning(const CommonOptions &Common,
            std::vector<std::string> &ChangedTests) {
  auto Store = StoreReader::open(Common.Store);
  if (Store)
    ChangedTests = warnOfChangedTests((*Store)->results(), Common.Store);
  if (Store && (*Store)->results().IsFinished &&
      llvm::sys::fs::exists(pendingFile(Common.Store)))
    warn("these are the last finished results; a newer run has not ended",
         {"to read what that has so far, give --store " +
          printable(shellWord(pendingFile(Common.Store)))});
  if (!Store || (*Store)->results().Complete)
    return Store;
  const Provenance &From = (*Store)->results().From;
  warn("the run is not complete, so these results rest on part of its cells",
       {(*Store)->results().isImported() ? "import a matrix with no empty cell"
        : !(*Store)->results().IsFinished
            ? "wait for 'fep run', or repeat it and let it finish"
        : From.Share.Of         ? "join the shards with 'fep merge'"
        : From.StopsAtFirstKill ? "repeat 'fep run' without --first-kill"
        : From.BudgetSeconds    ? "repeat 'fep run' with a larger --budget"
                                : "repeat 'fep run' and let it finish"});
  return Store;
}

llvm::Expected<std::unique_ptr<StoreReader>>
openWholeStore(const CommonOptions &Common) {
  std::vector<std::string> Unused;
  return openWarning(Common, Unused);
}

llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common) {
  auto Whole = openWholeStore(Common);
  return Whole ? withoutPerturbations(std::move(*Whole)) : std::move(Whole);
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

static void warnOfCovered(const Program &Subject,
                          llvm::ArrayRef<ComponentRef> Refuted,
                          const CommonOptions &Common) {
  if (Refuted.empty())
    return;
  std::vector<std::string> Ids;
  for (const ComponentRef Which : Refuted)
    Ids.push_back(Subject[Which].Id);
  warn(fmt::format("tests cover {} that {} calls infeasible: {}",
                   counted(Ids.size(), "requirement"), MarksPath,
                   someOf(Ids, 3)),
       {"that counts; see it with: " +
            printable(Common.commandLine("show " + shellWord(Ids.front()))),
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

llvm::Expected<Measured> Measured::open(const CommonOptions &Common,
                                        const std::string &Suite) {
  std::vector<std::string> ChangedTests;
  llvm::Expected<Measured> Data =
      of(openWarning(Common, ChangedTests), Common, Suite);
  if (Data)
    Data->ChangedTests = std::move(ChangedTests);
  return Data;
}

llvm::Expected<Measured>
Measured::of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
             const CommonOptions &Common, const std::string &Suite,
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
            (Chosen[Test] ? Counts : Others)
                .add(Run.Histories[Test], Row,
                     IsWhole[Test] ? InCases : llvm::BitVector());
          }))
    return E;

  llvm::BitVector Killed;
  for (size_t Index = 0; Index < Run.Subject.Mutants.size(); ++Index)
    Killed.push_back(isKill(Counts.furthest(Index)) ||
                     isKill(Others.furthest(Index)));
  Equivalents Alike(Run, Marked->judged(EquivalentWord), Killed);
  for (size_t Index = 0; Index < Killed.size(); ++Index)
    if (Alike.contains(Index))
      Counts.setEquivalent(Index);
  warnOfRefuted(Alike.refuted(), Common);
  Infeasibles Excluded(Run, Marked->judged(InfeasibleWord));
  warnOfCovered(Run.Subject, Excluded.refuted(), Common);
  return Measured{std::move(Store), std::move(Counts), std::move(Alike),
                  std::move(Excluded), std::move(Chosen)};
}

std::vector<std::string> Measured::testsCovering(ComponentRef Which) const {
  std::vector<std::string> Names;
  for (const unsigned Test : Chosen.set_bits())
    if (run().Histories[Test].Covered[Which.Kind][Which.Index])
      Names.push_back(run().Tests[Test].Name);
  return Names;
}

std::vector<ComponentRef>
Measured::requirements(const Criterion &Wanted,
                       llvm::ArrayRef<ComponentRef> Within) const {
  const Program &Subject = subject();
  std::vector<ComponentRef> All = requirementsOf(Wanted, Subject, Excluded);
  if (Within.empty())
    return All;
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> Homes;
  for (const ComponentRef Function : Within)
    Homes.emplace(Subject[Function].Where.File, Subject[Function].Function);
  llvm::erase_if(All, [&](ComponentRef Which) {
    return !Homes.contains(
        {Subject[Which].Where.File, Subject[Which].Function});
  });
  return All;
}

std::vector<std::string> notMeasured(const Program &Subject,
                                     const Criterion &Wanted,
                                     llvm::ArrayRef<ComponentRef> Within) {
  std::vector<std::string> Names;
  for (const FlowGraph &G : Subject.Graphs)
    if (const ComponentRef Function = {ComponentKind::Function, G.Function};
        G.Measured < Wanted.depth() &&
        (Within.empty() || llvm::is_contained(Within, Function)))
      Names.push_back(Subject[Function].Function);
  return Names;
}

llvm::Error requireMutants(const Results &Run) {
  if (!Run.hasOnlyHistories())
    return llvm::Error::success();
  if (Run.isImported())
    return badInput("these results were imported without mutants",
                    {"repeat 'fep import' with --kills and --replace"});
  return badInput("these results are from 'fep record', and have no mutants",
                  {"make them with 'fep run'"});
}

static llvm::Error notImported(const Criterion &Wanted) {
  return badInput(
      fmt::format("these results were imported without the coverage for {}",
                  Wanted.Name.str()),
      {"repeat 'fep import' with --replace, and --coverage, --lcov or "
       "--mutants"});
}

llvm::Error requireCoverage(const Results &Run, const Criterion &Wanted) {
  return hasOnlyMatrices(Run) && Run.Subject.components(Wanted.Kinds).empty()
             ? notImported(Wanted)
             : requireRecorded(Run, Wanted);
}

llvm::Error requireRecorded(const Results &Run, const Criterion &Wanted) {
  if (Wanted.depth() <= Run.Subject.Recorded)
    return llvm::Error::success();
  if (hasOnlyMatrices(Run))
    return notImported(Wanted);
  return badInput(
      fmt::format("these results have no histories for {}", Wanted.Name.str()),
      {Run.From.isOfDiff()
           ? "repeat 'fep run' without --diff"
           : "repeat 'fep record' or 'fep run', with no --criterion or "
             "FEP_CRITERION"});
}

llvm::Error requireExposure(const Results &Run, llvm::StringRef Option) {
  if (llvm::Error E = requireMutants(Run))
    return E;
  if (std::ranges::none_of(
          Run.Subject.Mutants,
          [](const Mutant &M) { return M.Owner.has_value(); }) &&
      Run.isImported())
    return badInput(
        fmt::format("{} needs the mutants' statements, which were not imported",
                    Option.str()),
        {"repeat 'fep import' with --mutants and --replace"});
  if (!Run.From.StopsAtFirstKill)
    return llvm::Error::success();
  return badInput(
      fmt::format("results from --first-kill would bias the FEP that {} needs",
                  Option.str()),
      {"repeat 'fep run' without it"});
}

llvm::Error requireGoals(std::vector<std::string> &Wanted, const Results &Run) {
  std::set<Depth> Depths;
  for (std::string &Name : Wanted)
    if (const Criterion *C = criterionNamed(Name)) {
      if (llvm::Error E = requireCoverage(Run, *C))
        return E;
      if (Depths.insert(C->depth()).second)
        warnOfLimit(*C, notMeasured(Run.Subject, *C));
      Name = C->Name;
    }
  if (llvm::is_contained(Wanted, FaultGoal) && Run.Faults.empty())
    return badInput("these results have no faults",
                    {"add them with 'fep faults DIR'"});
  const bool IsWeak = llvm::is_contained(Wanted, WeakGoal);
  if (IsWeak && hasOnlyMatrices(Run))
    return badInput("imported matrices do not tell which tests infect a mutant",
                    {"give --criterion mutation"});
  return IsWeak || llvm::is_contained(Wanted, MutationGoal)
             ? requireMutants(Run)
             : llvm::Error::success();
}

std::optional<ComponentRef> findComponent(const Program &Subject,
                                          llvm::StringRef Name) {
  for (const ComponentRef Which : Subject.components(AllKinds))
    if (Subject[Which].Id == Name || Subject[Which].Key == Name)
      return Which;
  return std::nullopt;
}

} // namespace fep
