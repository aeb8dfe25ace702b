#include "SuiteOptions.h"

#include "Measured.h"
#include "exchange/Costs.h"
#include "results/Marks.h"
#include "results/StoreGoals.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void SuiteOptions::declare(Options &Line, const std::string &CriterionHelp) {
  std::vector<std::string> Names = criterionNames();
  Names.insert(Names.end(), {MutationGoal, WeakGoal, FaultGoal});
  Line.choices({"--criterion", "LIST", CriterionHelp}, Criteria, Names);
  Line.texts({"--matrix", "FILE",
              "Cover this matrix; with --criterion, the store as well"},
             Matrices);
  Line.text({"--cost", "count|time|FILE",
             "1 each (the default), measured time, or rows of 'test,cost'"},
            Cost);
  Line.texts({"--keep", "TEST", "A test that must be in; may be repeated"},
             Keep);
  Line.text({"--suite", "FILE", "Choose among the tests that FILE names"},
            Suite);
  Line.choice({"--as", "FORM",
               "Print a list (the default), a pool, or a selection for ctest, "
               "meson or gtest"},
              RunnerName, {RunnerNames.begin(), RunnerNames.end()});
}

static llvm::Error addStore(Evidence &Into) {
  const Results &Run = Into.Store->results();
  if (llvm::Error E = requireGoals(Into.Wanted, Run))
    return E;
  Into.Names = TestNames(Run.Tests);
  Into.Complete = Run.Complete;
  Into.Among = candidatesOf(Run);
  llvm::Expected<MarksFile> Marked = MarksFile::read(MarksPath);
  if (!Marked)
    return Marked.takeError();
  return goalsOf(*Into.Store, Infeasibles(Run, Marked->judged(InfeasibleWord)))
      .moveInto(Into.Known);
}

/// Without a store, a matrix may name any tests.
static llvm::Error addMatrix(Evidence &Into, const std::string &Path) {
  llvm::Expected<Columns> Read = readColumns(Path, Into.Names, !Into.Store);
  if (!Read)
    return Read.takeError();
  Into.Complete &= !Read->HasEmptyCell;
  // A file may have the name of a criterion.
  Into.Wanted.push_back(Into.Known.named(Path) ? "./" + Path : Path);
  Into.Known.addColumns(Into.Wanted.back(), std::move(Read->Ids),
                        std::move(Read->Tests));
  return llvm::Error::success();
}

llvm::Error SuiteOptions::chooseCandidates(Evidence &From) const {
  Candidates &Among = From.Among;
  Among.Tests.resize(From.Names.size(), true);
  if (!Suite.empty()) {
    llvm::Expected<llvm::BitVector> Named = readSuite(Suite, From.Names);
    if (!Named)
      return Named.takeError();
    Among.Tests &= *Named;
  }
  for (const std::string &Name : Keep) {
    if (llvm::Error E =
            From.Names.find(Name, "--keep").moveInto(Among.Keep.emplace_back()))
      return E;
    Among.Tests.set(Among.Keep.back());
  }
  if (Among.Tests.none())
    return badInput("the run set aside all of these tests",
                    {"'fep show TEST' says why"});
  From.Pool = Among.Tests;
  if (From.For == Runner::List)
    return llvm::Error::success();

  llvm::Expected<llvm::BitVector> Runnable =
      selectable(From.For, From.Store->results());
  if (!Runnable)
    return Runnable.takeError();
  Among.Tests &= *Runnable;
  for (const unsigned Test : Among.Keep)
    if (!Among.Tests[Test])
      return badInput(fmt::format("--as {} cannot select '{}'", RunnerName,
                                  printable(From.Names[Test])),
                      {"leave out that --keep, or give --as list"});
  return llvm::Error::success();
}

llvm::Error SuiteOptions::price(Evidence &From) const {
  std::vector<double> &Costs = From.Among.Costs;
  Costs.resize(From.Names.size(), 1);
  From.HasCosts = !Cost.empty() && Cost != "count";
  if (!From.HasCosts)
    return llvm::Error::success();
  if (Cost != "time")
    return readCosts(Cost, CostColumn::Cost, From.Names, From.Among.Tests)
        .moveInto(Costs);
  for (const unsigned Test : From.Among.Tests.set_bits()) {
    Costs[Test] =
        From.Store ? From.Store->results().Histories[Test].Seconds : 0;
    if (Costs[Test] <= 0)
      return badInput(fmt::format("test '{}' has no measured time",
                                  printable(From.Names[Test])),
                      {"give each test's seconds with --cost FILE"});
  }
  return llvm::Error::success();
}

llvm::Expected<Evidence> SuiteOptions::gather(
    const CommonOptions &Common,
    llvm::function_ref<std::vector<std::string>(const Results &)> Usual,
    bool NeedsStore) const {
  Evidence From;
  From.For = Runner(llvm::find(RunnerNames, RunnerName) - RunnerNames.begin());
  if (From.For != Runner::List && Common.Output == Format::Csv)
    return badInput("--as has no CSV form", {"leave out one of the two"});
  if (NeedsStore || From.For != Runner::List || !Criteria.empty() ||
      Matrices.empty()) {
    if (llvm::Error E = openStore(Common).moveInto(From.Store))
      return E;
    From.Wanted = Criteria.empty() && Matrices.empty()
                      ? Usual(From.Store->results())
                      : Criteria;
    if (llvm::Error E = addStore(From))
      return E;
  }
  for (const std::string &Path : Matrices)
    if (llvm::Error E = addMatrix(From, Path))
      return E;
  if (From.Wanted.empty())
    return badInput("these results have neither coverage nor mutants",
                    {"give --criterion faults or --matrix FILE"});
  if (llvm::Error E = chooseCandidates(From))
    return E;
  if (llvm::Error E = price(From))
    return E;
  // A program that runs anyway counts for all that it meets.
  From.Among.Programs.reset(From.Among.given());

  From.Items = From.Known.itemsOf(From.Wanted);
  for (Item &Each : From.Known.Items) {
    Each.Tests.resize(From.Names.size());
    if (Each.Kind == ColumnKind && !Each.Tests.anyCommon(From.Among.Tests))
      From.Unmet.push_back(Each.Id);
  }
  if (!From.Unmet.empty())
    warn(fmt::format("no test meets {}: {}",
                     counted(From.Unmet.size(), "requirement"),
                     someOf(From.Unmet, 3)));
  return From;
}

} // namespace fep
