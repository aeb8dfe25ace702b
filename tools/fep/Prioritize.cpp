#include "Commands.h"
#include "Measured.h"
#include "SuiteChoice.h"
#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Order.h"
#include "results/StoreGoals.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

namespace {

class PrioritizeCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::vector<std::string> usualFor(const Results &Run) const;
  llvm::Expected<llvm::BitVector> firstTests(const Evidence &From) const;
  llvm::Error print(const Evidence &From, llvm::ArrayRef<unsigned> Order,
                    size_t Ahead, Format As) const;

  SuiteOptions Source;
  std::string By;
  std::string First;
  bool MinimizedFirst = false;
};

} // namespace

void PrioritizeCommand::declare(Options &Line) {
  Line.choice({"--by", "NAME",
               "total- or additional-, then coverage, fep or kills (default: "
               "additional-kills)"},
              By,
              {"total-coverage", "additional-coverage", "total-fep",
               "additional-fep", "total-kills", "additional-kills"});
  Line.flag("--minimized-first", "Start with the suite of 'fep minimize'",
            MinimizedFirst);
  Line.text({"--first", "FILE", "Start with the tests that FILE names"}, First);
  Source.declare(Line, "The coverage to go by (default: statement)");
  Line.example("fep prioritize > order.txt");
  Line.example("fep prioritize --by additional-fep --cost time --as pool");
  Line.example("fep prioritize --minimized-first --by total-coverage");
}

std::vector<std::string> PrioritizeCommand::usualFor(const Results &Run) const {
  const bool IsOfCoverage =
      By.empty() ? Run.hasOnlyHistories() || Run.From.StopsAtFirstKill
                 : By.ends_with("coverage");
  return {IsOfCoverage ? "statement" : MutationGoal};
}

llvm::Expected<llvm::BitVector>
PrioritizeCommand::firstTests(const Evidence &From) const {
  llvm::BitVector Tests = From.Among.given();
  if (!First.empty()) {
    llvm::Expected<llvm::BitVector> Named = readSuite(First, From.Names);
    if (!Named)
      return Named.takeError();
    Tests |= *Named &= From.Among.Tests;
  }
  if (!MinimizedFirst)
    return Tests;
  const bool IsUsual = Source.Criteria.empty() && Source.Matrices.empty();
  Demands Asked;
  Asked.add(From.Known,
            IsUsual ? From.Known.itemsOf(usualGoals(From.Store->results()))
                    : From.Items,
            From.Among, 1);
  llvm::Expected<Cover> Best = minimumCover(
      From.Among.problem(std::move(Asked.Requirements)), DefaultSolverSeconds);
  if (!Best)
    return Best.takeError();
  return Tests |= bitsAt(Best->Tests, Tests.size());
}

llvm::Error PrioritizeCommand::print(const Evidence &From,
                                     llvm::ArrayRef<unsigned> Order,
                                     size_t Ahead, Format As) const {
  llvm::Expected<std::string> Selection = selectionText(From, Order);
  if (!Selection)
    return Selection.takeError();
  std::vector<std::string> Names;
  Table Listing({"test", "cost"});
  for (const unsigned Test : Order)
    Listing.add({Names.emplace_back(From.Names[Test]), From.Among.Costs[Test]});
  const std::vector<unsigned> Unsorted = positionsOf(From.Among.Tests);
  Record Figures;
  std::vector<std::vector<std::string>> Lines = {
      {"  criterion", "APFD", "in the pool's order"}};
  for (const Goal &Each : From.Known.All)
    if (const auto Now = apfd(Order, From.Among.Costs, From.Known, Each)) {
      const double Before = *apfd(Unsorted, From.Among.Costs, From.Known, Each);
      Figures.push_back({Each.Name, Record{{"order", *Now}, {"pool", Before}}});
      Lines.push_back({"  " + printable(Each.Name), fmt::format("{:.2f}", *Now),
                       fmt::format("{:.2f}", Before)});
    }

  if (As == Format::Json) {
    Record All = {{"tests", Names},      {"by", By},
                  {"first", Ahead},      {"complete", From.Complete},
                  {"unmet", From.Unmet}, {"apfd", Figures}};
    if (From.For != Runner::List)
      All.push_back({"selection", *Selection});
    printJson(llvm::outs(), All);
    return llvm::Error::success();
  }
  if (As == Format::Csv)
    Listing.printCsv(llvm::outs());
  else
    llvm::outs() << *Selection;
  llvm::outs().flush();
  llvm::errs() << fmt::format(
      "Ordered {} by {}{}{}.\n", counted(Order.size(), "test"), By,
      From.HasCosts ? " for their cost" : "",
      Ahead > 0 ? fmt::format(", with {} put first", grouped(Ahead)) : "");
  if (!Figures.empty())
    printAligned(llvm::errs(), Lines, {false, true, true});
  return llvm::Error::success();
}

llvm::Expected<ExitCode> PrioritizeCommand::run(const CommonOptions &Common) {
  if (Source.RunnerName != "list" && Source.RunnerName != "pool")
    return badInput(
        fmt::format("{} keeps an order of its own", Source.RunnerName),
        {"give --as list or --as pool; for the best tests in a "
         "time, use 'fep select --budget'"});
  const bool IsOfExposure = By.ends_with("fep");
  if (!Source.Criteria.empty() && !By.empty() && !By.ends_with("coverage"))
    return badInput("--by " + By + " has no --criterion",
                    {"leave out one of the two"});
  if (IsOfExposure && !Source.Matrices.empty())
    return badInput("a matrix has no statements for --by " + By,
                    {"go by kills, or bring it in with 'fep import'"});
  llvm::Expected<Evidence> From =
      Source.gather(Common, [&](const Results &Run) { return usualFor(Run); });
  if (!From)
    return From.takeError();
  if (IsOfExposure)
    if (llvm::Error E = requireExposure(From->Store->results(), "--by " + By))
      return E;
  if (By.empty())
    By = From->Wanted == std::vector<std::string>{MutationGoal}
             ? "additional-kills"
             : "additional-coverage";
  llvm::Expected<llvm::BitVector> Ahead = firstTests(*From);
  if (!Ahead)
    return Ahead.takeError();

  std::unique_ptr<Award> Worth;
  if (IsOfExposure) {
    Worth =
        exposureAward(From->Store->results().Subject, From->Known, From->Among);
  } else {
    std::vector<llvm::BitVector> Sets =
        From->Among.meeting(From->Known, From->Items);
    if (By.ends_with("kills"))
      makeDistinct(Sets);
    Worth = setAward(Sets, From->Names.size());
  }
  const std::vector<unsigned> Order = prioritize(
      *Worth, By.starts_with("total") ? Strategy::Total : Strategy::Additional,
      From->Among, *Ahead);
  if (llvm::Error E = print(*From, Order, Ahead->count(), Common.Output))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makePrioritizeCommand() {
  return std::make_unique<PrioritizeCommand>();
}

} // namespace fep
