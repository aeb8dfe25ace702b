#include "Commands.h"
#include "SuiteOptions.h"
#include "results/StoreGoals.h"

namespace fep {

namespace {

class SelectCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  bool isFepc() const { return Selector.starts_with("fepc"); }
  llvm::Error settleUsage();

  SuiteOptions Source;
  FepcOptions Fepc;
  SuiteDetail Tell;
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
  declareSuiteDetail(Declared, Tell);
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
  // Without this slack, costs of 0.1 and 0.2 would not fit in a budget of 0.3.
  constexpr double Rounding = 1e-12;
  if (Budget)
    *Budget *= 1 + Rounding;
  return llvm::Error::success();
}

llvm::Expected<ExitCode> SelectCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = settleUsage())
    return E;
  llvm::Expected<SuiteEvidence> From =
      Source.gather(Common, selectorsGoals, isFepc() || !Revision.empty());
  if (!From)
    return From.takeError();
  SuiteChoice Made;
  Made.Fields.push_back({"selector", Selector});
  if (!Revision.empty())
    if (llvm::Error E = narrowToChange(*From, Revision, Ignored, Made.Fields))
      return E;
  Room Limit = {.Cost = Budget};
  if (MostTests > 0)
    Limit.Tests = MostTests;
  if (llvm::Error E = checkRoom(From->Among, Limit))
    return E;

  std::optional<FepcDemands> HitNumbers;
  if (isFepc()) {
    if (llvm::Error E = Fepc.demandsOn(*From, Common).moveInto(HitNumbers))
      return E;
    if (llvm::Error E = chooseByHits(
            *From, *HitNumbers, Selector == "fepc-least", Common.Seed, Made))
      return E;
  } else if (Selector == "kills") {
    chooseByKills(*From, Limit, Common.Seed, Made);
  } else {
    chooseTouched(*From, Made);
    Tell.Folds = 0;
  }
  if (llvm::Error E =
          printChoice(Made, *From, Tell, Common.Seed, Common.Output))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeSelectCommand() {
  return std::make_unique<SelectCommand>();
}

} // namespace fep
