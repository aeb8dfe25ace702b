#include "Commands.h"
#include "SuiteOptions.h"
#include "results/StoreGoals.h"
#include <fmt/core.h>

namespace fep {

namespace {

class MinimizeCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  SuiteOptions Source;
  FepcOptions Fepc;
  SuiteDetail Tell;
  MinimizePlan Plan;
};

} // namespace

void MinimizeCommand::declare(Options &Line) {
  constexpr double LeastSeconds = 0.01;
  constexpr double MostSeconds = 1e7;
  Source.declare(Line, "Any that fep score lists (default: mutation, and all "
                       "coverage but all-du-paths)");
  Line.integer({"--hits", "K", "Meet each requirement K times (default: 1)"},
               Plan.Hits, 1);
  Fepc.declare(Line);
  Line.choice(
      {"--algorithm", "NAME", "exact (the default), greedy, bottleneck or hgs"},
      Plan.Algorithm, {"exact", "greedy", "bottleneck", "hgs"});
  Line.real({"--time-limit", "SECONDS", "CPU time for a proof (default: 30)"},
            Plan.Seconds, LeastSeconds, MostSeconds);
  declareSuiteDetail(Line, Tell);
  Line.example("fep minimize > small.txt");
  Line.example("ctest -R \"$(fep minimize --cost time --as ctest)\"");
  Line.example("fep minimize --matrix lines.csv.xz --cost seconds.csv");
}

llvm::Expected<ExitCode> MinimizeCommand::run(const CommonOptions &Common) {
  llvm::Expected<SuiteEvidence> From =
      Source.gather(Common, usualGoals, Fepc.isGiven());
  if (!From)
    return From.takeError();
  std::optional<FepcDemands> HitNumbers;
  if (Fepc.isGiven())
    if (llvm::Error E = Fepc.demandsOn(*From, Common).moveInto(HitNumbers))
      return E;

  llvm::Expected<SuiteChoice> Made =
      minimizeSuite(*From, Plan, HitNumbers ? &*HitNumbers : nullptr);
  if (!Made)
    return Made.takeError();
  if (llvm::Error E =
          printChoice(*Made, *From, Tell, Common.Seed, Common.Output))
    return E;
  if (const std::optional<Cover> &Best = Made->Unproven)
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
