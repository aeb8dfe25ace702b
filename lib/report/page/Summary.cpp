#include "report/page/Summary.h"

#include "analysis/adequacy/TruthTable.h"
#include "model/ExclusionText.h"
#include "model/Operator.h"
#include "report/page/SuiteSizes.h"
#include "report/page/TestRecords.h"
#include "report/text/Advice.h"
#include "report/text/Diagnostics.h"
#include "report/text/Requirements.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <map>

namespace fep::page {

static constexpr size_t TopFindings = 3;
static constexpr size_t CodeWidth = 120;

static Value::List listOf(const auto &Items, auto Make) {
  Value::List All;
  for (const auto &Item : Items)
    All.emplace_back(Make(Item));
  return All;
}

static Value::List originOf(const ReportData &From) {
  const Provenance &Run = From.Run.From;
  const std::pair<const char *, std::string> Facts[] = {
      {"Commit", Run.Commit},
      {"Pool", Run.Pool},
      {"Imported from", llvm::join(From.Run.ImportedFrom, ", ")},
      {"Build", Run.Built.System},
      {"Compiler", Run.Compiler},
      {"Flags", llvm::join(Run.Flags, " ")},
      {"Operators", llvm::join(Run.Operators, ", ")},
      {"Chosen by", llvm::join(Run.Choice, " ")},
      {"Left out", llvm::join(leftOutLines(Run), "; ")},
      {"Engine", Run.Engine},
      {"Report by", "fep " + From.Version}};
  Value::List Known;
  for (const auto &[Name, Text] : Facts)
    if (!Text.empty())
      Known.emplace_back(Value::List{Name, printable(Text)});
  return Known;
}

static Value::List scoresOf(const ReportData &From) {
  Value::List Scores;
  const auto Add = [&](llvm::StringRef Name, Score Met) {
    if (Met.percent())
      Scores.emplace_back(Record{{"name", Name},
                                 {"covered", Met.Covered},
                                 {"total", Met.Total - Met.Excluded}});
  };
  for (const Criterion &C : allCriteria())
    if (From.Subject.records(C.Kinds.front()))
      Add(C.Name, scoreOf(requirementsOf(C, From.Subject, From.Excluded),
                          From.Counts, From.Excluded));
  Add(uniqueCauseMcdc().Name, uniqueCauseScore(truthTablesOf(From.Subject),
                                               From.Counts, From.Excluded));
  Add("mutation", From.Counts.mutationScore());
  if (From.Counts.knowsInfections())
    Add("weak-mutation", From.Counts.weakScore());
  return Scores;
}

static Record operatorsOf(const Provenance &Run) {
  Record Summaries;
  // Imported results may name another tool's operators.
  if (const auto Known = llvm::expectedToOptional(
          parseOperators(llvm::join(Run.Operators, ","))))
    for (const Operator Op : *Known)
      Summaries.push_back({name(Op).str(), facts(Op).Summary});
  return Summaries;
}

static Value estimateRecord(const Estimate &E) {
  if (!E.Fep)
    return {};
  const auto Share = [](std::optional<Fraction> Part) {
    return Part ? Value(shareText(Part)) : Value();
  };
  return Record{{"fep", E.Fep->value()},
                {"interval", intervalText(E.FepBounds)},
                {"needs", E.HitNumber},
                {"needsInterval", intervalText(E.HitBounds)},
                {"infection", Share(E.Infection)},
                {"propagation", Share(E.Propagation)}};
}

static Record statementRecord(unsigned Index, const ReportData &From) {
  const Component &Statement = From.Subject.statements()[Index];
  const Estimate &E = From.Estimates[Index];
  const bool IsInfeasible =
      From.Excluded.contains({ComponentKind::Statement, Index});
  return {
      {"id", printable(Statement.Id)},
      {"function", printable(Statement.Function)},
      {"code", clipped(Statement.Text, CodeWidth)},
      {"status", IsInfeasible ? "infeasible" : name(E.State)},
      {"reason", IsInfeasible ? "no test could execute it" : statusReason(E)},
      {"tests", E.Tests},
      {"estimate", estimateRecord(E)}};
}

static Record ownerlessRecord(const Site &Own, const ReportData &From) {
  return {
      {"id", exactPlaceText(Own.Where)},
      {"function", printable(From.Subject.Mutants[Own.Mutants[0]].Function)},
      {"code", clipped(sourceLine(From.Subject, Own.Where), CodeWidth)},
      {"status", "no-statement"},
      {"reason", "these mutants belong to no statement, and have no FEP"},
      {"tests", 0},
      {"estimate", Value()}};
}

static Value::List siteRecords(const ReportData &From, const Layout &Parts) {
  Value::List Sites;
  for (const auto &[Block, Members] : llvm::enumerate(Parts.Blocks))
    for (const auto &[Slot, Index] : llvm::enumerate(Members)) {
      const Site &Own = Parts.Sites[Index];
      std::map<Fate, size_t> Counts;
      for (const size_t Mutant : Own.Mutants)
        ++Counts[From.Counts.fate(Mutant)];
      Record Fates;
      for (const auto [Which, Count] : Counts)
        Fates.push_back({name(Which).str(), Count});
      Record Fields = Index < From.Estimates.size()
                          ? statementRecord(Index, From)
                          : ownerlessRecord(Own, From);
      Fields.insert(Fields.end(), {{"file", Parts.fileAt(Own.Where)},
                                   {"line", Own.Where.Line},
                                   {"fates", Fates},
                                   {"block", Block},
                                   {"slot", Slot}});
      Sites.emplace_back(std::move(Fields));
    }
  return Sites;
}

static Value::List branchesOf(const ReportData &From, const Layout &Parts) {
  Value::List Branches;
  for (const ComponentRef Which :
       From.Subject.components(ComponentKind::Branch)) {
    const Component &Own = From.Subject[Which];
    if (From.Excluded.contains(Which) || !Parts.Paths.contains(Own.Where.File))
      continue;
    Branches.emplace_back(
        Record{{"file", Parts.fileAt(Own.Where)},
               {"line", Own.Where.Line},
               {"function", printable(Own.Function)},
               {"missed", From.Counts.covers(Which)
                              ? Value()
                              : requirementText(From.Subject, Which, false)}});
  }
  return Branches;
}

/// The remedy that the finding's advice asks for. It depends on the survivor
/// that the finding shows. A pool's test never needs an assertion, since all of
/// its output is compared.
static std::optional<Remedy> advisedRemedy(const Finding &Found,
                                           const ReportData &From) {
  if (!Found.Survivor)
    return Remedy::Input;
  const std::optional<Remedy> Lacks = remedyFor(*Found.Survivor, From.Counts);
  return Lacks && !From.Run.From.Pool.empty() ? Remedy::Input : Lacks;
}

static Record findingRecord(const Finding &Found, const ReportData &From,
                            const Witnesses &Seen) {
  std::optional<size_t> Nearest;
  Value Survivor;
  if (Found.Survivor) {
    Survivor = printable(From.Subject.Mutants[*Found.Survivor].Id);
    if (const int Place = Seen.OfMutant[*Found.Survivor].find_first();
        Place >= 0)
      Nearest = Seen.Tests[Place];
  }
  const Advice Given = adviceOn(Found, From, Nearest);
  const std::optional<Remedy> Lacks = advisedRemedy(Found, From);
  return {{"site", Found.Statement},
          {"problem", Given.Problem},
          {"action", Given.Action},
          {"folded", Found.Folded},
          {"nearestTest", Nearest},
          {"before", Given.Before},
          {"after", Given.After},
          {"line", Given.Line},
          {"survivor", Survivor},
          {"remedy", Lacks ? Value(name(*Lacks)) : Value()},
          {"follows", Found.Follows},
          {"weakness", name(Found.Is)},
          {"kind",
           Found.Kind == MutantKind::None ? Value() : Value(name(Found.Kind))}};
}

static Value::List killerCounts(const ReportData &From, const Witnesses &Seen) {
  std::map<size_t, size_t> Mutants;
  for (const auto &[Index, Places] : llvm::enumerate(Seen.OfMutant))
    if (From.Counts.fate(Index) == Fate::Killed)
      ++Mutants[Places.count()];
  return listOf(Mutants, [](const auto &Entry) {
    return Value::List{Entry.first, Entry.second};
  });
}

static std::string titleOf(const Provenance &Run) {
  return printable(llvm::sys::path::filename(
      Run.Pool.empty() || Run.ProgramName.empty() ? Run.Project
                                                  : Run.ProgramName));
}

std::string summaryJson(const ReportData &From, const Layout &Parts,
                        const Witnesses &Seen) {
  const auto FileRecord = [&](const ShownFile &File) {
    return Record{{"path", printable(File.Path)},
                  {"text", File.Source ? File.Source->Text : Value()},
                  {"changed", llvm::is_contained(From.Changed, File.Path)}};
  };
  const auto SizeRecord = [](const SuiteSize &Size) {
    return Record{{"confidence", Size.Confidence},
                  {"tests", Size.Tests},
                  {"short", Size.Short}};
  };
  Record Fields = {
      {"title", titleOf(From.Run.From)},
      {"notices", From.notices()},
      {"allClear", From.Findings.empty() ? findingsTitle(0, From) : ""},
      {"origin", originOf(From)},
      {"isComplete", From.Run.Complete},
      {"isNarrowed", !From.Run.From.Choice.empty()},
      {"stopsAtFirstKill", From.Counts.stoppedAtKills()},
      {"confidence", DefaultConfidence.value()},
      {"scores", scoresOf(From)},
      {"operators", operatorsOf(From.Run.From)},
      {"killers", killerCounts(From, Seen)},
      {"suiteSizes", listOf(suiteSizes(From.Estimates, Seen), SizeRecord)},
      {"top", listOf(shortList(From.Findings, From.Subject, TopFindings),
                     [](const Finding &Found) { return Found.Statement; })}};
  // These are large, and a list in braces would copy them.
  Fields.push_back({"files", listOf(Parts.Files, FileRecord)});
  Fields.push_back({"sites", siteRecords(From, Parts)});
  Fields.push_back({"branches", branchesOf(From, Parts)});
  Fields.push_back({"tests", testRecords(From, Parts, Seen)});
  Fields.push_back({"findings", listOf(From.Findings, [&](const Finding &F) {
                      return findingRecord(F, From, Seen);
                    })});
  return jsonText(std::move(Fields));
}

} // namespace fep::page
