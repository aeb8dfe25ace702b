#include "report/text/SuiteReport.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Order.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// \p Tests in the form that `--as` asks for.
static llvm::Expected<std::string> suiteText(const SuiteEvidence &From,
                                             llvm::ArrayRef<unsigned> Tests) {
  if (From.For != Runner::List)
    return selectionText(From.For, From.Store->results(), Tests);
  std::string Text;
  for (const unsigned Test : Tests)
    Text += From.Names[Test] + '\n';
  return Text;
}

namespace {

class SuiteAccount {
public:
  SuiteAccount(const SuiteChoice &Made, const SuiteEvidence &From,
               unsigned Folds, uint64_t Seed)
      : Made(Made), From(From), Suite(bitsAt(Made.Tests, From.Names.size())),
        Needs(needsOf(Suite, Made.Asked)) {
    for (const unsigned Test : Made.Tests)
      Cost += From.Among.Costs[Test];
    if (const Goal *Mutants = From.Known.named(MutationGoal);
        Mutants && Folds > 0 && !From.stopsAtFirstKill())
      Unseen = Made.Again ? heldOutKills(From.Known, *Mutants, From.Pool, Folds,
                                         Seed, Made.Again)
                          : heldOutKills(From.Known, *Mutants, From.Pool, 1,
                                         Seed, [&](auto &) { return Suite; });
  }

  Table listing(bool Explains) const {
    Table Listing(Explains ? std::vector<std::string>{"test", "cost", "reason",
                                                      "needed_for", "example"}
                           : std::vector<std::string>{"test", "cost"});
    for (const unsigned Test : Made.Tests) {
      Value::List Row = {From.Names[Test], From.Among.Costs[Test]};
      if (Explains)
        Row.insert(Row.end(), {reason(Test), Needs[Test].Count, example(Test)});
      Listing.add(std::move(Row));
    }
    return Listing;
  }

  /// A suite file, with a comment above each test.
  std::string explanation() const {
    std::string Text;
    for (const unsigned Test : Made.Tests) {
      Text += "# " + reason(Test).str();
      if (const std::optional<std::string> One = example(Test))
        Text += fmt::format(": the suite needs it for {}, such as {}",
                            counted(Needs[Test].Count, "requirement"),
                            printable(*One));
      Text += '\n' + From.Names[Test] + '\n';
    }
    return Text;
  }

  Record record(const std::string &Selection) const {
    std::vector<std::string> Names;
    for (const unsigned Test : Made.Tests)
      Names.push_back(From.Names[Test]);
    Record Keeps;
    for (const Goal &Each : From.Known.All) {
      const Score Kept = From.Known.keptBy(Each, Suite, From.Pool);
      Keeps.push_back(
          {Each.Name, Record{{"pool", Kept.Total}, {"suite", Kept.Covered}}});
    }
    Value HeldOut;
    if (const std::optional<double> Percent = Unseen.percent())
      HeldOut = Record{{"mutants", Unseen.Total},
                       {"killed", Unseen.Covered},
                       {"loss", 100 - *Percent}};
    Record All = {{"tests", Names}, {"cost", Cost}};
    llvm::append_range(All, Made.Fields);
    All.insert(All.end(), {{"complete", From.Complete},
                           {"unmet", From.Unmet},
                           {"keeps", Keeps},
                           {"held_out", HeldOut},
                           {"reasons", listing(true).records()}});
    if (From.For != Runner::List)
      All.push_back({"selection", Selection});
    return All;
  }

  void summarize(llvm::raw_ostream &OS) const {
    OS << fmt::format(
        "Kept {} of {}{}{}\n", grouped(Made.Tests.size()),
        counted(From.Pool.count(), "test"),
        From.HasCosts ? fmt::format(", at a cost of {:.6g},", Cost) : "",
        Made.Summary);
    std::vector<std::vector<std::string>> Lines = {
        {"  criterion", "pool", "suite", "kept"}};
    for (const Goal &Each : From.Known.All)
      if (const Score Kept = From.Known.keptBy(Each, Suite, From.Pool);
          Kept.Total > 0)
        Lines.push_back({"  " + printable(Each.Name), grouped(Kept.Total),
                         grouped(Kept.Covered), percentText(*Kept.percent())});
    if (Lines.size() > 1 && Suite.any())
      printAligned(OS, Lines, {false, true, true, true});
    if (const std::optional<double> Percent = Unseen.percent())
      OS << fmt::format("Of {} held out of the choice, it misses {}: a guide "
                        "to its loss on unseen faults.\n",
                        counted(Unseen.Total, "hard mutant"),
                        percentText(100 - *Percent));
  }

private:
  llvm::StringRef reason(unsigned Test) const {
    if (llvm::is_contained(From.Among.Keep, Test))
      return "kept";
    if (From.Among.Costs[Test] == 0)
      return "free";
    return Needs[Test].Count > 0 ? "needed" : Made.Otherwise;
  }

  std::optional<std::string> example(unsigned Test) const {
    if (Needs[Test].Count == 0)
      return std::nullopt;
    const Item &One = From.Known.Items[Needs[Test].Item];
    return One.Kind.str() + " " + One.Id;
  }

  const SuiteChoice &Made;
  const SuiteEvidence &From;
  const llvm::BitVector Suite;
  const std::vector<Need> Needs;
  double Cost = 0;
  Score Unseen;
};

} // namespace

llvm::Error printChoice(const SuiteChoice &Made, const SuiteEvidence &From,
                        const SuiteDetail &Tell, uint64_t Seed, Format As) {
  if (Tell.Explains && From.For != Runner::List && As == Format::Text)
    return badInput("a runner could not read what --explain adds",
                    {"leave out --as, or give --format json"});
  llvm::Expected<std::string> Selection = suiteText(From, Made.Tests);
  if (!Selection)
    return Selection.takeError();
  const SuiteAccount Told(Made, From, Tell.Folds, Seed);
  if (As == Format::Json) {
    printJson(llvm::outs(), Told.record(*Selection));
    return llvm::Error::success();
  }
  if (As == Format::Csv)
    Told.listing(Tell.Explains).printCsv(llvm::outs());
  else
    llvm::outs() << (Tell.Explains ? Told.explanation() : *Selection);
  llvm::outs().flush();
  Told.summarize(llvm::errs());
  return llvm::Error::success();
}

llvm::Error printOrder(const TestOrder &Made, const SuiteEvidence &From,
                       Format As) {
  const auto &[Order, Ahead, By] = Made;
  llvm::Expected<std::string> Selection = suiteText(From, Order);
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

} // namespace fep
