#include "Commands.h"
#include "HitOptions.h"
#include "SuiteChoice.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Fepc.h"
#include "analysis/suite/Selector.h"
#include "change/Touched.h"
#include "results/StoreGoals.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <map>

namespace fep {

namespace {

class SelectCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  bool isFepc() const { return Selector.starts_with("fepc"); }
  llvm::Error settleUsage();
  llvm::Error narrowToChange(Evidence &From, Record &Fields) const;
  llvm::Error checkRoom(const Candidates &Among) const;
  void chooseByKills(const Evidence &From, uint64_t Seed,
                     SuiteChoice &Made) const;
  llvm::Error chooseByHits(const Evidence &From, uint64_t Seed,
                           SuiteChoice &Made) const;

  SuiteOptions Source;
  HitOptions Fepc;
  AccountOptions Tell;
  std::string Selector;
  unsigned MostTests = 0;
  std::optional<double> Budget;
  std::string Revision;
  std::vector<std::string> Ignored;
};

} // namespace

void SelectCommand::declare(Options &Declared) {
  Declared.choice({"--selector", "NAME",
                   "kills (the default), fepc (that with --confidence), or "
                   "fepc-least for the cheapest such suite"},
                  Selector, {"kills", "fepc", "fepc-least"});
  Declared.integer({"--max-tests", "N", "The best suite of N tests"}, MostTests,
                   1);
  declareTime(Declared,
              {"--budget", "TIME", "The best suite that runs in 90s, 3m or 2h"},
              Budget);
  Declared.text({"--diff", "REV",
                 "Only tests that the changes since this git revision touch"},
                Revision);
  Declared.texts({"--diff-ignore", "GLOB",
                  "Files whose changes touch no test; may be repeated"},
                 Ignored);
  Fepc.declare(Declared);
  Source.declare(
      Declared,
      "What the kills selector goes by (default: all coverage, and mutation)");
  Tell.declare(Declared);
  Declared.example("fep select > suite.txt");
  Declared.example("fep select --budget 90s --as pool > quick.pool");
  Declared.example("fep select --confidence 0.95");
  Declared.example("ctest -R \"$(fep select --diff main --as ctest)\"");
}

llvm::Error SelectCommand::settleUsage() {
  const bool HasLimit = MostTests > 0 || Budget;
  if (Selector.empty())
    Selector = Fepc.isGiven()                 ? "fepc"
               : HasLimit || Revision.empty() ? "kills"
                                              : "touched";
  if (isFepc() &&
      (HasLimit || !Source.Criteria.empty() || !Source.Matrices.empty()))
    return badInput("an FEPC suite is set by its confidence alone",
                    {"leave out --max-tests, --budget, --criterion and "
                     "--matrix, or give --selector kills"});
  if (!isFepc() && Fepc.isGiven())
    return badInput("the kills selector has no --confidence or --method",
                    {"leave them out, or give --selector fepc"});
  if (!Ignored.empty() && Revision.empty())
    return badInput("--diff-ignore goes with --diff", {"give --diff REV too"});
  if (Budget && Source.Cost == "count")
    return badInput("--budget needs costs in seconds",
                    {"leave out --cost, or give --max-tests"});
  if (Budget && Source.Cost.empty())
    Source.Cost = "time";
  // Or 0.1 and 0.2 would not fit in 0.3.
  constexpr double Rounding = 1e-12;
  if (Budget)
    *Budget *= 1 + Rounding;
  return llvm::Error::success();
}

llvm::Error SelectCommand::narrowToChange(Evidence &From,
                                          Record &Fields) const {
  const Results &Run = From.Store->results();
  if (Run.isImported())
    return badInput("imported results have no source for --diff to compare",
                    {"make them with 'fep record' or 'fep run'"});
  llvm::Expected<std::vector<Touch>> Changes =
      touchedSince(Revision, Run, Ignored);
  if (!Changes)
    return Changes.takeError();
  llvm::BitVector Touched = From.Among.given();
  Table Listing({"changed", "tests", "narrowed"});
  std::map<Reach, std::vector<std::string>> Doubtful;
  for (const Touch &Each : *Changes) {
    Touched |= Each.Tests;
    const unsigned Count = countCommon(Each.Tests, From.Among.Tests);
    Listing.add({Each.What, Count, Each.How != Reach::All});
    if (Each.How == Reach::All || Count == 0)
      Doubtful[Each.How].push_back(Each.What);
  }
  const bool HasAll = From.Among.Tests.count() == Run.Tests.size();
  From.Among.Tests &= Touched;
  Fields.push_back({"changes", Listing.records()});
  for (const auto &[How, Names] : Doubtful)
    if (How == Reach::All)
      warn("every test is touched, by what changed in " + someOf(Names, 3),
           {"only changes within functions and a pool's inputs can be "
            "narrowed; if a file bears on no test, give --diff-ignore"});
    else if (How == Reach::Prose)
      warn("no test is taken to read " + someOf(Names, 3));
    else
      warn(fmt::format("no test {}executes {}",
                       HasAll ? "" : "that can be chosen ", someOf(Names, 3)));
  if (!Changes->empty() && !Run.setAside().empty())
    warn("the change may also touch tests that the run set aside: " +
         someOf(Run.setAside(), 3));
  return llvm::Error::success();
}

llvm::Error SelectCommand::checkRoom(const Candidates &Among) const {
  const llvm::BitVector Given = Among.given();
  double Cost = 0;
  for (const unsigned Test : Given.set_bits())
    Cost += Among.Costs[Test];
  if ((MostTests > 0 && Given.count() > MostTests) || (Budget && Cost > Budget))
    return badInput("the tests that are kept or free are past the limit",
                    {"raise it, or keep fewer"});
  if (Budget && Among.Tests.any() &&
      llvm::none_of(Among.Tests.set_bits(),
                    [&](unsigned T) { return Among.Costs[T] <= Budget; }))
    return badInput("no test runs within that --budget", {"raise it"});
  return llvm::Error::success();
}

void SelectCommand::chooseByKills(const Evidence &From, uint64_t Seed,
                                  SuiteChoice &Made) const {
  Room Limit = {.Cost = Budget};
  if (MostTests > 0)
    Limit.Tests = MostTests;
  const auto Choose = [&From, Limit, Seed](const llvm::BitVector &Hidden) {
    llvm::BitVector Items = From.Items;
    return selectByKills(From.Known, Items.reset(Hidden), From.Among, Limit,
                         Seed);
  };
  Made.Tests = Choose({});
  Made.Asked.add(From.Known, From.Items, From.Among, 1);
  if (llvm::is_contained(From.Wanted, MutationGoal))
    Made.Again = [&From, Choose](const llvm::BitVector &Hidden) {
      return bitsAt(Choose(Hidden), From.Names.size());
    };
  Made.Summary = " by what they kill and cover, the best first.";
}

llvm::Error SelectCommand::chooseByHits(const Evidence &From, uint64_t Seed,
                                        SuiteChoice &Made) const {
  Made.Asked = Fepc.demands({});
  Made.Summary = fmt::format(" for FEPC at confidence {}.", Fepc.confidence());
  Fepc.reportShortfalls(Made.Fields);
  if (Selector == "fepc") {
    Made.Again = [&, Seed](const llvm::BitVector &Hidden) {
      std::mt19937_64 Random(Seed);
      return bitsAt(randomFepcSuite(Fepc.demands(Hidden).Requirements,
                                    From.Among, Random),
                    From.Names.size());
    };
    Made.Tests = positionsOf(Made.Again({}));
    return llvm::Error::success();
  }

  llvm::Expected<Cover> Best = minimumCover(
      From.Among.problem(Made.Asked.Requirements), DefaultSolverSeconds);
  if (!Best)
    return Best.takeError();
  Made.Tests = Best->Tests;
  Made.Again = [&](const llvm::BitVector &Hidden) {
    return bitsAt(
        searchedCover(From.Among.problem(Fepc.demands(Hidden).Requirements))
            .Tests,
        From.Names.size());
  };
  Made.Summary += Best->Optimal ? From.proofText()
                                : fmt::format(" The least may cost {:.10g}.",
                                              Best->LowerBound);
  Made.Fields.insert(Made.Fields.end(), {{"lower_bound", Best->LowerBound},
                                         {"optimal", Best->Optimal}});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> SelectCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = settleUsage())
    return E;
  llvm::Expected<Evidence> From =
      Source.gather(Common, selectorsGoals, isFepc() || !Revision.empty());
  if (!From)
    return From.takeError();
  SuiteChoice Made;
  Made.Fields.push_back({"selector", Selector});
  if (!Revision.empty())
    if (llvm::Error E = narrowToChange(*From, Made.Fields))
      return E;
  if (llvm::Error E = checkRoom(From->Among))
    return E;

  if (isFepc()) {
    if (llvm::Error E = Fepc.read(*From, Common))
      return E;
    if (llvm::Error E = chooseByHits(*From, Common.Seed, Made))
      return E;
  } else if (Selector == "kills") {
    chooseByKills(*From, Common.Seed, Made);
  } else {
    Made.Tests = positionsOf(From->Among.Tests);
    Made.Otherwise = "touched";
    Made.Summary = " that the change touches.";
    Tell.Folds = 0;
  }
  if (llvm::Error E = printChoice(Made, *From, Tell, Common))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeSelectCommand() {
  return std::make_unique<SelectCommand>();
}

} // namespace fep
