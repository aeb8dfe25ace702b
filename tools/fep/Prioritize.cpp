#include "Commands.h"
#include "SuiteOptions.h"
#include <fmt/core.h>

namespace fep {

namespace {

class PrioritizeCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::vector<std::string> usualFor(const Results &Run) const;

  SuiteOptions Source;
  OrderPlan Plan;
};

} // namespace

void PrioritizeCommand::declare(Options &Line) {
  Line.choice({"--by", "NAME",
               "total- or additional-, then coverage, fep or kills (default: "
               "additional-kills)"},
              Plan.By,
              {"total-coverage", "additional-coverage", "total-fep",
               "additional-fep", "total-kills", "additional-kills"});
  Line.flag("--minimized-first", "Start with the suite of 'fep minimize'",
            Plan.MinimizedFirst);
  Line.text({"--first", "FILE", "Start with the tests that FILE names"},
            Plan.First);
  Source.declare(Line, "The coverage to go by (default: statement)");
  Line.example("fep prioritize > order.txt");
  Line.example("fep prioritize --by additional-fep --cost time --as pool");
  Line.example("fep prioritize --minimized-first --by total-coverage");
}

std::vector<std::string> PrioritizeCommand::usualFor(const Results &Run) const {
  const bool IsOfCoverage =
      Plan.By.empty() ? Run.hasOnlyHistories() || Run.From.StopsAtFirstKill
                      : Plan.By.ends_with("coverage");
  return {IsOfCoverage ? "statement" : MutationGoal};
}

llvm::Expected<ExitCode> PrioritizeCommand::run(const CommonOptions &Common) {
  if (Source.RunnerName != "list" && Source.RunnerName != "pool")
    return badInput(
        fmt::format("{} keeps an order of its own", Source.RunnerName),
        {"give --as list or --as pool; for the best tests in a "
         "time, use 'fep select --budget'"});

  if (!Source.Criteria.empty() && !Plan.By.empty() &&
      !Plan.By.ends_with("coverage"))
    return badInput("--by " + Plan.By + " has no --criterion",
                    {"leave out one of the two"});
  if (Plan.By.ends_with("fep") && !Source.Matrices.empty())
    return badInput("a matrix has no statements for --by " + Plan.By,
                    {"go by kills, or bring it in with 'fep import'"});
  llvm::Expected<SuiteEvidence> From =
      Source.gather(Common, [&](const Results &Run) { return usualFor(Run); });
  if (!From)
    return From.takeError();
  llvm::Expected<TestOrder> Order = orderTests(*From, Source, Plan);
  if (!Order)
    return Order.takeError();
  if (llvm::Error E = printOrder(*Order, *From, Common.Output))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makePrioritizeCommand() {
  return std::make_unique<PrioritizeCommand>();
}

} // namespace fep
