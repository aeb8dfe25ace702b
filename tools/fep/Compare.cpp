#include "Commands.h"
#include "Measured.h"
#include "model/ExclusionText.h"
#include "results/Wording.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

namespace {

class CompareCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"earlier", "STORE",
               "The store to compare with; by default the run before the last"},
              Other);
    Line.integer({"--limit", "N", "Print this many mutants of each kind"},
                 Limit, 1);
    Line.example("fep compare");
    Line.example("fep compare ../main/.fep --format json");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Other;
  uint64_t Limit = 10;
};

class Difference {
public:
  Difference(const Measured &Then, const Measured &Now) : Then(Then), Now(Now) {
    std::map<size_t, Fate> Old;
    for (const auto &[Index, Today] : llvm::enumerate(recognize(
             Then.subject().identities(), Now.subject().identities())))
      if (Today.Found)
        Old[*Today.Found] = Then.Counts.fate(Index);
    Gone = Then.subject().Mutants.size();
    auto &[Surviving, New, Killed] = Kinds;
    for (size_t Index = 0; Index < Now.subject().Mutants.size(); ++Index) {
      const Fate Is = Now.Counts.fate(Index);
      const auto Was = Old.find(Index);
      if (Was == Old.end()) {
        ++Added;
        if (isAlive(Is))
          New.Mutants.push_back(Index);
        continue;
      }
      --Gone;
      if (isAlive(Was->second) && Is == Fate::Killed)
        Killed.Mutants.push_back(Index);
      else if (Was->second == Fate::Killed && isAlive(Is))
        Surviving.Mutants.push_back(Index);
    }
  }

  Record record() const {
    Record Fields = {{"score_before", Then.Counts.mutationScore().percent()},
                     {"score", Now.Counts.mutationScore().percent()},
                     {"complete", Then.run().Complete && Now.run().Complete},
                     {"added", Added},
                     {"gone", Gone}};
    for (const Kind &Each : Kinds)
      Fields.push_back({Each.Name, table(Each).records()});
    return Fields;
  }

  void printCsv() const { table(Kinds).printCsv(llvm::outs()); }

  void printText(size_t Limit) const {
    llvm::raw_ostream &OS = llvm::outs();
    printHeading(OS, fmt::format("Mutation score {}, from {}", scoreText(Now),
                                 scoreText(Then)));
    OS << fmt::format("  {}: {} new; {} only in the earlier run\n",
                      counted(Now.subject().Mutants.size(), "mutant"),
                      grouped(Added), grouped(Gone));
    for (const Kind &Each : Kinds) {
      printHeading(
          OS, fmt::format("{}: {}", Each.Title, grouped(Each.Mutants.size())));
      for (const size_t Index :
           llvm::ArrayRef(Each.Mutants).take_front(Limit)) {
        const Mutant &M = Now.subject().Mutants[Index];
        OS << fmt::format("  {}: {} [{}]\n", exactPlaceText(M.Where),
                          changeText(M, 40), printable(M.Id));
      }
      if (Each.Mutants.size() > Limit)
        OS << fmt::format("  and {} more\n",
                          grouped(Each.Mutants.size() - Limit));
    }
  }

private:
  struct Kind {
    const char *Name, *Title;
    std::vector<size_t> Mutants = {};
  };

  static std::string scoreText(const Measured &Run) {
    const std::optional<double> Percent = Run.Counts.mutationScore().percent();
    return Percent ? percentText(*Percent) : "none";
  }

  Table table(llvm::ArrayRef<Kind> Some) const {
    Table Rows({"change", "id", "operator", "file", "line", "column",
                "function", "original", "replacement", "status"});
    for (const Kind &Each : Some)
      for (const size_t Index : Each.Mutants) {
        const Mutant &M = Now.subject().Mutants[Index];
        Rows.add({Each.Name, M.Id, M.Operator, M.Where.File, M.Where.Line,
                  M.Where.Column, M.Function, M.Original, M.Replacement,
                  name(Now.Counts.fate(Index))});
      }
    return Rows;
  }

  const Measured &Then, &Now;
  std::array<Kind, 3> Kinds = {{{"newly_surviving", "No longer killed"},
                                {"new_survivors", "New, and not killed"},
                                {"newly_killed", "Newly killed"}}};
  size_t Added = 0, Gone = 0;
};

} // namespace

llvm::Expected<ExitCode> CompareCommand::run(const CommonOptions &Common) {
  if (Other.empty() &&
      !llvm::sys::fs::exists(Other = previousFile(Common.Store)))
    return badInput("'" + printable(Common.Store) +
                        "' has no run before its last",
                    {"name another store to compare with"});
  llvm::Expected<Measured> Now = Measured::open(Common);
  if (!Now)
    return Now.takeError();
  llvm::Expected<Measured> Then =
      Measured::of(StoreReader::open(Other), Common);
  if (!Then)
    return Then.takeError();
  for (const Measured *Run : {&*Then, &*Now})
    if (llvm::Error Problem = requireMutants(Run->run()))
      return Problem;
  const Difference Found(*Then, *Now);
  if (Common.Output == Format::Text)
    Found.printText(Limit);
  else if (Common.Output == Format::Csv)
    Found.printCsv();
  else
    printJson(llvm::outs(), Found.record());
  return ExitCode::Done;
}

std::unique_ptr<Command> makeCompareCommand() {
  return std::make_unique<CompareCommand>();
}

} // namespace fep
