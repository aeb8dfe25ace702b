#include "results/SuiteEvidence.h"

#include "exchange/Costs.h"
#include "results/Marks.h"
#include "results/OpenStore.h"
#include "results/Prerequisites.h"
#include "results/StoreGoals.h"
#include "support/Error.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

static llvm::Error addStore(SuiteEvidence &Into) {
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
static llvm::Error addMatrix(SuiteEvidence &Into, const std::string &Path) {
  llvm::Expected<MatrixColumns> Read =
      readColumns(Path, Into.Names, !Into.Store);
  if (!Read)
    return Read.takeError();
  Into.Complete &= !Read->HasEmptyCell;
  // A file may have the name of a criterion.
  Into.Wanted.push_back(Into.Known.named(Path) ? "./" + Path : Path);
  Into.Known.addColumns(Into.Wanted.back(), std::move(Read->Ids),
                        std::move(Read->Tests));
  return llvm::Error::success();
}

static llvm::Error chooseCandidates(const SuiteSources &Sources,
                                    SuiteEvidence &From) {
  Candidates &Among = From.Among;
  Among.Tests.resize(From.Names.size(), true);
  if (!Sources.Suite.empty()) {
    llvm::Expected<llvm::BitVector> Named =
        readSuite(Sources.Suite, From.Names);
    if (!Named)
      return Named.takeError();
    Among.Tests &= *Named;
  }
  for (const std::string &Name : Sources.Keep) {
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
      return badInput(fmt::format("--as {} cannot select '{}'",
                                  Sources.RunnerName,
                                  printable(From.Names[Test])),
                      {"leave out that --keep, or give --as list"});
  return llvm::Error::success();
}

static llvm::Error setCosts(const SuiteSources &Sources, SuiteEvidence &From) {
  std::vector<double> &Costs = From.Among.Costs;
  Costs.resize(From.Names.size(), 1);
  From.HasCosts = !Sources.Cost.empty() && Sources.Cost != "count";
  if (!From.HasCosts)
    return llvm::Error::success();
  if (Sources.Cost != "time")
    return readCosts(Sources.Cost, CostColumn::Cost, From.Names,
                     From.Among.Tests)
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

llvm::Expected<SuiteEvidence> gatherEvidence(const SuiteSources &Sources,
                                             const std::string &Folder,
                                             DefaultGoals Usual,
                                             bool NeedsStore) {
  SuiteEvidence From;
  From.For =
      Runner(llvm::find(RunnerNames, Sources.RunnerName) - RunnerNames.begin());

  if (NeedsStore || From.For != Runner::List || !Sources.Criteria.empty() ||
      Sources.Matrices.empty()) {
    if (llvm::Error E = openStore(Folder).moveInto(From.Store))
      return E;
    From.Wanted = Sources.Criteria.empty() && Sources.Matrices.empty()
                      ? Usual(From.Store->results())
                      : Sources.Criteria;
    if (llvm::Error E = addStore(From))
      return E;
  }
  for (const std::string &Path : Sources.Matrices)
    if (llvm::Error E = addMatrix(From, Path))
      return E;
  if (From.Wanted.empty())
    return badInput("these results have neither coverage nor mutants",
                    {"give --criterion faults or --matrix FILE"});
  if (llvm::Error E = chooseCandidates(Sources, From))
    return E;
  if (llvm::Error E = setCosts(Sources, From))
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
