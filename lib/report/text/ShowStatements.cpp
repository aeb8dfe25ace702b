#include "report/text/Show.h"

#include "report/text/Diagnostics.h"
#include "report/text/Listings.h"
#include "report/text/TruthTables.h"
#include "report/text/UnreachedCode.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <map>

namespace fep {

static std::vector<size_t> mutantsOf(const Program &Subject,
                                     llvm::ArrayRef<size_t> Statements) {
  std::vector<size_t> Owned;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (M.Owner && llvm::is_contained(Statements, *M.Owner))
      Owned.push_back(Index);
  return Owned;
}

/// Lists the survivors by what would kill them, starting with the remedy that
/// \p E names.
static void printStatementSurvivors(const ScoredRun &Data,
                                    std::vector<size_t> Alive,
                                    const Estimate &E) {
  const auto RemedyOf = [&](size_t M) { return remedyFor(M, Data.Counts); };
  const auto KindOf = [&](size_t M) { return Data.subject().Mutants[M].Kind; };
  // Those that came nearest to a kill are the least likely to be equivalent.
  std::ranges::stable_sort(Alive, std::greater(), [&](size_t M) {
    return std::tuple(KindOf(M) == MutantKind::None, KindOf(M),
                      RemedyOf(M) == E.Lacks, RemedyOf(M),
                      Data.Counts.furthest(M));
  });
  for (llvm::ArrayRef<size_t> Left = Alive; !Left.empty();) {
    const std::optional<Remedy> Lacks = RemedyOf(Left.front());
    const MutantKind Kind = KindOf(Left.front());
    const llvm::ArrayRef<size_t> Group = Left.take_while([&](size_t M) {
      return KindOf(M) == Kind &&
             (Kind != MutantKind::None || RemedyOf(M) == Lacks);
    });
    Left = Left.drop_front(Group.size());
    llvm::outs() << '\n';
    printHeading(llvm::outs(),
                 std::string("Changes that no test notices") +
                     (Kind != MutantKind::None ? ": " + kindAdvice(Kind).str()
                      : !Lacks                 ? ""
                      : Lacks == Remedy::Input
                          ? ": none takes effect, so add an input"
                          : ": each takes effect, so add an assertion or an "
                            "input that lets it show"));
    listMutants(Data, Group);
  }
  llvm::outs() << "\nNext: "
               << printable(Data.followUp(
                      "show " + Data.subject().Mutants[Alive.front()].Id))
               << '\n';
}

/// Why the statement \p Index, which owns the mutants \p Owned, is no finding.
static std::string whyNoFinding(const ScoredRun &Data, unsigned Index,
                                llvm::ArrayRef<size_t> Owned) {
  if (Data.Excluded.contains({ComponentKind::Statement, Index}))
    return "it is infeasible";
  if (Owned.empty())
    return "it has no mutant in this run";
  const bool IsOpen = llvm::any_of(
      Owned, [&](size_t M) { return Data.Counts.fate(M) == Fate::NotRun; });
  return IsOpen ? "no mutant is known to live, but not all were run"
                : "each of its mutants is killed or equivalent";
}

/// Each fact is a label and a text.
using FactList = std::vector<std::vector<std::string>>;

static FactList factsOn(const Finding &Found, const ReportData &From) {
  const Advice Given = adviceOn(Found, From);
  FactList Facts = {{"Why", Given.Problem}};
  // The advice on survivors stands above their list.
  if (Found.Is == Weakness::Uncovered)
    Facts.push_back({"To do", Given.Action});
  if (Found.Barrier && Found.Barrier->Kind == ComponentKind::Function)
    if (const auto Uses =
            usesOf(From.Subject[*Found.Barrier].Function, From.Subject);
        !Uses.empty())
      Facts.push_back({"Used at", someOf(Uses, 5)});
  return Facts;
}

static void printStatementText(const ScoredRun &Data, const ReportData &From,
                               unsigned Index) {
  llvm::raw_ostream &OS = llvm::outs();
  const Program &Subject = Data.subject();
  const Component &S = Subject.statements()[Index];
  const Estimate &E = From.Estimates[Index];
  const std::vector<size_t> Owned = mutantsOf(Subject, Index);
  const auto Found =
      std::ranges::find(From.Findings, Index, &Finding::Statement);
  const bool IsFinding = Found != From.Findings.end();
  printHeading(OS, fmt::format("Statement {} in {}: {}", printable(S.Id),
                               printable(S.Function),
                               IsFinding ? "a finding [" + labelOf(*Found) + "]"
                                         : "no finding"));
  OS << fmt::format("\n    {}\n\n", printable(S.Text));
  FactList Facts = IsFinding
                       ? factsOn(*Found, From)
                       : FactList{{"Why", whyNoFinding(Data, Index, Owned)}};
  // Apart from a hit number, a finding's status says only what `Why` does.
  if (!IsFinding || E.HitNumber)
    Facts.push_back({"Status", name(E.State).str() + ": " + statusReason(E)});
  if (E.Tests > 0)
    Facts.push_back(
        {"Tests",
         someOf(Data.testsCovering({ComponentKind::Statement, Index}), 8)});
  if (E.Fep)
    Facts.push_back({"FEP", fmt::format("{}: {} in {}", fepText(E),
                                        counted(E.Fep->Numerator, "kill"),
                                        counted(E.Fep->Denominator, "cell"))});
  if (E.Infection)
    Facts.push_back(
        {"Infection",
         fmt::format("{}: the state changes in {}", shareText(E.Infection),
                     counted(E.Infection->Numerator, "cell"))});
  if (E.Propagation)
    Facts.push_back(
        {"Propagation", fmt::format("{}: the result changes in {} of those",
                                    shareText(E.Propagation),
                                    grouped(E.Propagation->Numerator))});
  std::vector<size_t> Alive;
  std::map<Fate, size_t> Fates;
  for (const size_t Mutant : Owned) {
    ++Fates[Data.Counts.fate(Mutant)];
    if (From.Living[Mutant])
      Alive.push_back(Mutant);
  }
  std::string Told =
      fmt::format("{}, of which {} killed", grouped(Owned.size()),
                  grouped(Fates[Fate::Killed]));
  for (const auto &[Which, Words] :
       {std::pair(Fate::Equivalent, " equivalent"), {Fate::NotRun, " not run"}})
    if (Fates[Which] > 0)
      Told += " and " + grouped(Fates[Which]) + Words;
  Facts.push_back({"Mutants", Told});
  if (IsFinding && E.Lacks)
    Facts.push_back({"Needs", remedyText(*E.Lacks)});
  printAligned(OS, Facts);
  if (E.Tests > 0)
    printTruthTables(Data, {ComponentKind::Statement, Index});
  if (IsFinding)
    printUnreachedCode(OS, *Found, From);
  if (!Alive.empty())
    printStatementSurvivors(Data, std::move(Alive), E);
}

void showStatements(const ScoredRun &Data, llvm::ArrayRef<size_t> Indices,
                    Format As) {
  const Program &Subject = Data.subject();
  const auto Mutants = [&](llvm::ArrayRef<size_t> Owners) {
    return mutantTable(Subject, Data.Counts, Data.Alike,
                       mutantsOf(Subject, Owners));
  };
  if (As == Format::Csv) {
    Mutants(Indices).printCsv(llvm::outs());
    return;
  }
  const ReportData From = Data.reported(/*Version=*/"");
  if (As == Format::Text) {
    llvm::interleave(
        Indices, llvm::outs(),
        [&](unsigned Index) {
          if (Data.run().hasOnlyHistories())
            showRequirement(Data, {ComponentKind::Statement, Index}, As);
          else
            printStatementText(Data, From, Index);
        },
        "\n");
    return;
  }
  Value::List Records;
  for (const unsigned Index : Indices) {
    Record Fields =
        statementTable(Subject.statements(), From.Estimates, Index).record(0);
    Fields.push_back(
        {"executed_by", Data.testsCovering({ComponentKind::Statement, Index})});
    if (const auto Tables =
            truthTableRecords(Data, {ComponentKind::Statement, Index});
        !Tables.empty())
      Fields.push_back({"decisions", Tables});
    Fields.push_back({"owns", Mutants(Index).records()});
    Records.emplace_back(std::move(Fields));
  }
  printJson(llvm::outs(), {{"kind", "statement"},
                           {"complete", Data.run().Complete},
                           {"statements", Records}});
}

} // namespace fep
