#include "Commands.h"
#include "HitOptions.h"
#include "SuiteChoice.h"
#include "analysis/suite/BitMatrix.h"
#include "results/StoreGoals.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

namespace {

class MinimizeCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  Demands demands(const Evidence &From, const llvm::BitVector &Hidden) const;
  /// Nothing for the exact algorithm.
  std::optional<Heuristic> heuristic() const;

  SuiteOptions Source;
  HitOptions Fepc;
  AccountOptions Tell;
  std::string Algorithm = "exact";
  unsigned Hits = 1;
  double Seconds = DefaultSolverSeconds;
};

} // namespace

void MinimizeCommand::declare(Options &Line) {
  constexpr double LeastSeconds = 0.01;
  constexpr double MostSeconds = 1e7;
  Source.declare(Line, "Any that fep score lists (default: mutation, and all "
                       "coverage but all-du-paths)");
  Line.integer({"--hits", "K", "Meet each requirement K times (default: 1)"},
               Hits, 1);
  Fepc.declare(Line);
  Line.choice(
      {"--algorithm", "NAME", "exact (the default), greedy, bottleneck or hgs"},
      Algorithm, {"exact", "greedy", "bottleneck", "hgs"});
  Line.real({"--time-limit", "SECONDS", "CPU time for a proof (default: 30)"},
            Seconds, LeastSeconds, MostSeconds);
  Tell.declare(Line);
  Line.example("fep minimize > small.txt");
  Line.example("ctest -R \"$(fep minimize --cost time --as ctest)\"");
  Line.example("fep minimize --matrix lines.csv.xz --cost seconds.csv");
}

std::optional<Heuristic> MinimizeCommand::heuristic() const {
  if (Algorithm == "exact")
    return std::nullopt;
  return Algorithm == "greedy" ? Heuristic::Greedy
         : Algorithm == "hgs"  ? Heuristic::Hgs
                               : Heuristic::Bottleneck;
}

Demands MinimizeCommand::demands(const Evidence &From,
                                 const llvm::BitVector &Hidden) const {
  llvm::BitVector Items = From.Items;
  Demands Asked = Fepc.isGiven() ? Fepc.demands(Hidden) : Demands();
  Asked.add(From.Known, Items.reset(Hidden), From.Among, Hits);
  return Asked;
}

llvm::Expected<ExitCode> MinimizeCommand::run(const CommonOptions &Common) {
  llvm::Expected<Evidence> From =
      Source.gather(Common, usualGoals, Fepc.isGiven());
  if (!From)
    return From.takeError();
  if (Fepc.isGiven())
    if (llvm::Error E = Fepc.read(*From, Common))
      return E;

  SuiteChoice Made;
  Made.Asked = demands(*From, {});
  CoverProblem Problem = From->Among.problem(Made.Asked.Requirements);
  const std::optional<Heuristic> Rule = heuristic();
  llvm::Expected<Cover> Best = Rule ? heuristicCover(std::move(Problem), *Rule)
                                    : minimumCover(std::move(Problem), Seconds);
  if (!Best)
    return Best.takeError();
  if (Fepc.isGiven() || llvm::is_contained(From->Wanted, MutationGoal))
    Made.Again = [&](const llvm::BitVector &Hidden) {
      CoverProblem Rest =
          From->Among.problem(demands(*From, Hidden).Requirements);
      return bitsAt((Rule ? heuristicCover(std::move(Rest), *Rule)
                          : searchedCover(std::move(Rest)))
                        .Tests,
                    From->Names.size());
    };

  const size_t Met = Made.Asked.met();
  Made.Tests = Best->Tests;
  Made.Summary = fmt::format(" for {}.{}", counted(Met, "requirement"),
                             Best->Optimal ? From->proofText() : "");
  Made.Fields = {{"lower_bound", Best->LowerBound},
                 {"optimal", Best->Optimal},
                 {"algorithm", Algorithm},
                 {"requirements", Met}};
  if (Fepc.isGiven())
    Fepc.reportShortfalls(Made.Fields);
  if (llvm::Error E = printChoice(Made, *From, Tell, Common))
    return E;
  if (!Best->Optimal && !Rule)
    warn(fmt::format("this suite costs {:.10g}, and the least may be as low "
                     "as {:.10g}",
                     Best->Cost, Best->LowerBound),
         {"give the solver longer with --time-limit"});
  return ExitCode::Done;
}

std::unique_ptr<Command> makeMinimizeCommand() {
  return std::make_unique<MinimizeCommand>();
}

} // namespace fep
