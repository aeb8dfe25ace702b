#include "Suites.h"
#include "common/CommonOptions.h"
#include "model/Operator.h"
#include "support/Error.h"
#include "support/Table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace fep;

static Sufficiency meanOver(llvm::ArrayRef<Suites> Subjects,
                            const OperatorNames &Chosen) {
  Sufficiency Mean;
  const auto Count = static_cast<double>(Subjects.size());
  for (const Suites &Subject : Subjects) {
    const Sufficiency Own = Subject.judge(Chosen);
    Mean.Mutants += Own.Mutants / Count;
    Mean.Killed += Own.Killed / Count;
  }
  return Mean;
}

/// Adds the operator that gains most for its mutants, again and again, and
/// then takes back those that the goal does not need.
static void extend(llvm::ArrayRef<Suites> Subjects, double Goal,
                   OperatorNames &Chosen) {
  OperatorNames Others;
  for (const Suites &Subject : Subjects)
    Others.merge(Subject.operators());
  std::erase_if(Others, [&](const auto &Name) { return Chosen.count(Name); });
  std::vector<std::string> Added;
  for (Sufficiency Now;
       !Others.empty() && (Now = meanOver(Subjects, Chosen)).Killed < Goal;) {
    std::map<double, std::string> ByWorth;
    for (const std::string &Name : Others) {
      Chosen.insert(Name);
      const Sufficiency With = meanOver(Subjects, Chosen);
      Chosen.erase(Name);
      ByWorth.emplace((With.Killed - Now.Killed) / (With.Mutants - Now.Mutants),
                      Name);
    }
    Added.push_back(ByWorth.rbegin()->second);
    Chosen.insert(Others.extract(Added.back()));
  }
  for (const std::string &Name : Added) {
    Chosen.erase(Name);
    if (meanOver(Subjects, Chosen).Killed < Goal)
      Chosen.insert(Name);
  }
}

static double hundredths(double Number) {
  return std::round(Number * 100) / 100;
}

static llvm::Expected<ExitCode> runTool(int Argc, const char *const *Argv) {
  Options Line("fep-bench-sets",
               "Shows how many of all killable mutants are killed by suites "
               "that are adequate for some operators.");
  std::vector<std::string> Stores;
  std::string List = DefaultOperators;
  double Goal = 0;
  unsigned Count = 20;
  CommonOptions Common;
  Line.texts({"stores", "STORE", "Folders with full matrices"}, Stores);
  Line.require("stores");
  Line.text({"--operators", "LIST", "The set to judge (default: default)"},
            List);
  Line.real({"--reach", "PERCENT",
             "First add operators to it, until the stores' mean is this"},
            Goal, 0, 100);
  Line.integer({"--suites", "N", "Suites for each store (default: 20)"}, Count,
               1, 1000);
  Line.integer({"--seed", "N", "Seed of their orders (default: 0)"},
               Common.Seed);
  Common.declareFormat(Line);
  Line.example(
      "fep-bench-sets tcas/.fep replace/.fep --operators SSDL --reach 99");
  llvm::Expected<bool> GoOn = Line.parse(Argc, Argv);
  if (!GoOn)
    return GoOn.takeError();
  if (!*GoOn)
    return ExitCode::Done;

  llvm::Expected<std::vector<Operator>> Named = parseOperators(List);
  if (!Named)
    return Named.takeError();
  OperatorNames Chosen;
  for (const Operator Op : *Named)
    Chosen.insert(name(Op).str());
  std::vector<Suites> Subjects(Stores.size());
  for (auto [Store, Subject] : llvm::zip_equal(Stores, Subjects))
    if (llvm::Error Problem =
            Suites::read(Store, Count, Common.Seed).moveInto(Subject))
      return Problem;
  extend(Subjects, Goal, Chosen);

  Table Figures(
      {"store", "mutants_percent", "tests", "killed_percent", "operators"});
  for (const auto &[Store, Subject] : llvm::zip_equal(Stores, Subjects)) {
    const Sufficiency Found = Subject.judge(Chosen);
    Figures.add({Store, hundredths(Found.Mutants), hundredths(Found.Tests),
                 hundredths(Found.Killed), llvm::join(Chosen, ",")});
  }
  Figures.print(llvm::outs(), Common.Output, "stores");
  return ExitCode::Done;
}

int main(int Argc, char **Argv) { return exitStatus(runTool(Argc, Argv)); }
