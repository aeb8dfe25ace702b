#include "results/SuiteChoice.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Fepc.h"
#include "change/Touched.h"
#include "support/Error.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <map>

namespace fep {

/// Returns nothing for `exact`, which is no heuristic.
static std::optional<Heuristic> heuristicNamed(const std::string &Algorithm) {
  if (Algorithm == "exact")
    return std::nullopt;
  return Algorithm == "greedy" ? Heuristic::Greedy
         : Algorithm == "hgs"  ? Heuristic::Hgs
                               : Heuristic::Bottleneck;
}

llvm::Expected<SuiteChoice> minimizeSuite(const SuiteEvidence &From,
                                          const MinimizePlan &Plan,
                                          const FepcDemands *Fepc) {
  const auto DemandsWithout =
      [&From, Fepc, Hits = Plan.Hits](const llvm::BitVector &Hidden) {
        llvm::BitVector Items = From.Items;
        Demands Asked = Fepc ? Fepc->demands(Hidden) : Demands();
        Asked.add(From.Known, Items.reset(Hidden), From.Among, Hits);
        return Asked;
      };
  SuiteChoice Made;
  Made.Asked = DemandsWithout({});
  CoverProblem Problem = From.Among.problem(Made.Asked.Requirements);
  const std::optional<Heuristic> Rule = heuristicNamed(Plan.Algorithm);
  llvm::Expected<Cover> Best =
      Rule ? heuristicCover(std::move(Problem), *Rule)
           : minimumCover(std::move(Problem), Plan.Seconds);
  if (!Best)
    return Best.takeError();
  if (Fepc || llvm::is_contained(From.Wanted, MutationGoal))
    Made.Again = [&From, DemandsWithout, Rule](const llvm::BitVector &Hidden) {
      CoverProblem Rest =
          From.Among.problem(DemandsWithout(Hidden).Requirements);
      return bitsAt((Rule ? heuristicCover(std::move(Rest), *Rule)
                          : searchedCover(std::move(Rest)))
                        .Tests,
                    From.Names.size());
    };

  const size_t Met = Made.Asked.met();
  Made.Tests = Best->Tests;
  Made.Summary = fmt::format(" for {}.{}", counted(Met, "requirement"),
                             Best->Optimal ? From.proofText() : "");
  Made.Fields = {{"lower_bound", Best->LowerBound},
                 {"optimal", Best->Optimal},
                 {"algorithm", Plan.Algorithm},
                 {"requirements", Met}};
  if (Fepc)
    Fepc->reportShortfalls(Made.Fields);
  if (!Best->Optimal && !Rule)
    Made.Unproven = std::move(*Best);
  return Made;
}

llvm::Error narrowToChange(SuiteEvidence &From, const std::string &Revision,
                           llvm::ArrayRef<std::string> Ignored,
                           Record &Fields) {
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

llvm::Error checkRoom(const Candidates &Among, const Room &Limit) {
  const std::optional<double> Budget = Limit.Cost;
  const llvm::BitVector Given = Among.given();
  double Cost = 0;
  for (const unsigned Test : Given.set_bits())
    Cost += Among.Costs[Test];
  if ((Limit.Tests && Given.count() > Limit.Tests) || (Budget && Cost > Budget))
    return badInput("the tests that are kept or free are past the limit",
                    {"raise it, or keep fewer"});
  if (Budget && Among.Tests.any() &&
      llvm::none_of(Among.Tests.set_bits(),
                    [&](unsigned T) { return Among.Costs[T] <= Budget; }))
    return badInput("no test runs within that --budget", {"raise it"});
  return llvm::Error::success();
}

void chooseByKills(const SuiteEvidence &From, const Room &Limit, uint64_t Seed,
                   SuiteChoice &Made) {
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

llvm::Error chooseByHits(const SuiteEvidence &From, const FepcDemands &Fepc,
                         bool WantsLeast, uint64_t Seed, SuiteChoice &Made) {
  Made.Asked = Fepc.demands({});
  Made.Summary = fmt::format(" for FEPC at confidence {}.", Fepc.confidence());
  Fepc.reportShortfalls(Made.Fields);
  if (!WantsLeast) {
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

void chooseTouched(const SuiteEvidence &From, SuiteChoice &Made) {
  Made.Tests = positionsOf(From.Among.Tests);
  Made.Otherwise = "touched";
  Made.Summary = " that the change touches.";
}

} // namespace fep
