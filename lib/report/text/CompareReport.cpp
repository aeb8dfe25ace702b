#include "report/text/CompareReport.h"

#include "model/ExclusionText.h"
#include "results/RunDifference.h"
#include "results/Wording.h"
#include "support/Table.h"
#include "support/Text.h"
#include <array>
#include <fmt/core.h>

namespace fep {

namespace {

class CompareReport {
public:
  CompareReport(const ScoredRun &Then, const ScoredRun &Now)
      : Then(Then), Now(Now), Found(compareRuns(Then, Now)) {}

  Record record() const {
    Record Fields = {{"score_before", Then.Counts.mutationScore().percent()},
                     {"score", Now.Counts.mutationScore().percent()},
                     {"complete", Then.run().Complete && Now.run().Complete},
                     {"added", Found.Added},
                     {"gone", Found.Gone}};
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
                      grouped(Found.Added), grouped(Found.Gone));
    for (const Kind &Each : Kinds) {
      printHeading(
          OS, fmt::format("{}: {}", Each.Title, grouped(Each.Mutants.size())));
      for (const size_t Index : Each.Mutants.take_front(Limit)) {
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
    llvm::ArrayRef<size_t> Mutants;
  };

  static std::string scoreText(const ScoredRun &Run) {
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

  const ScoredRun &Then, &Now;
  const RunDifference Found;
  std::array<Kind, 3> Kinds = {
      {{"newly_surviving", "No longer killed", Found.NewlySurviving},
       {"new_survivors", "New, and not killed", Found.NewSurvivors},
       {"newly_killed", "Newly killed", Found.NewlyKilled}}};
};

} // namespace

void printComparison(const ScoredRun &Then, const ScoredRun &Now, size_t Limit,
                     Format As) {
  const CompareReport Report(Then, Now);
  if (As == Format::Text)
    Report.printText(Limit);
  else if (As == Format::Csv)
    Report.printCsv();
  else
    printJson(llvm::outs(), Report.record());
}

} // namespace fep
