#include "report/page/TestRecords.h"

#include "analysis/suite/BitMatrix.h"
#include "report/formats/DistinctNames.h"
#include "report/page/Contributions.h"
#include "report/text/Requirements.h"
#include "support/Text.h"
#include <map>

namespace fep::page {

static Record amountsRecord(Amounts Met) {
  return {{"kills", Met.Kills},
          {"statements", Met.Statements},
          {"others", Met.Others}};
}

/// The only one of \p Places, if there is just one.
static std::optional<unsigned> onlyOne(const llvm::BitVector &Places) {
  const int First = Places.find_first();
  if (First < 0 || First != Places.find_last())
    return std::nullopt;
  return First;
}

/// For each place, the sites where it does what no other test does.
static std::vector<Value::List>
soleSites(const ReportData &From, const Layout &Parts, const Witnesses &Seen) {
  struct Sole {
    bool Executes = false;
    std::vector<std::string> Kills;
  };
  std::vector<Value::List> ByPlace(Seen.Tests.size());
  for (const auto &[Index, Own] : llvm::enumerate(Parts.Sites)) {
    std::map<unsigned, Sole> Here;
    if (Index < Seen.OfStatement.size())
      if (const auto Place = onlyOne(Seen.OfStatement[Index]))
        Here[*Place].Executes = true;
    for (const size_t Mutant : Own.Mutants)
      if (const auto Place = onlyOne(Seen.OfMutant[Mutant]);
          Place && Seen.Kills[*Place][Mutant])
        Here[*Place].Kills.push_back(From.Subject.Mutants[Mutant].Id);
    for (const auto &[Place, Does] : Here)
      ByPlace[Place].emplace_back(Record{
          {"site", Index},
          {"executes", Does.Executes},
          {"kills", Does.Kills.size()},
          {"mutant",
           Does.Kills.empty() ? Value() : printable(Does.Kills.front())}});
  }
  return ByPlace;
}

/// For each place, what it alone covers besides statements, in words.
static std::vector<Value::List> soleCoverage(const ReportData &From,
                                             const Layout &Parts,
                                             const Witnesses &Seen) {
  std::vector<Value::List> ByPlace(Seen.Tests.size());
  for (const ComponentKind Kind : AllKinds) {
    if (Kind == ComponentKind::Statement)
      continue;
    const llvm::BitVector Once = metOnce(Seen.Covered[Kind]);
    for (auto [Place, Row] : llvm::enumerate(Seen.Covered[Kind])) {
      llvm::BitVector Alone = Row;
      Alone &= Once;
      for (const unsigned Index : Alone.set_bits()) {
        const Location &Where = From.Subject[{Kind, Index}].Where;
        ByPlace[Place].emplace_back(Record{
            {"file",
             Parts.Paths.contains(Where.File) ? Parts.fileAt(Where) : Value()},
            {"line", Where.Line},
            {"text",
             requirementText(From.Subject, {Kind, Index}, /*IsMet=*/true)}});
      }
    }
  }
  return ByPlace;
}

/// Adds to each program that has cases what it and they do together.
static void addProgramTotals(std::vector<Record> &Tests, const Results &Run,
                             const Witnesses &Seen) {
  std::map<size_t, llvm::BitVector> Kills, Statements;
  for (const auto &[Place, Test] : llvm::enumerate(Seen.Tests)) {
    const size_t Program = Run.Tests[Test].CaseOf.value_or(Test);
    Kills[Program] |= Seen.Kills[Place];
    Statements[Program] |= Seen.Covered[ComponentKind::Statement][Place];
  }
  BitRows KillRows;
  llvm::append_range(KillRows, llvm::make_second_range(Kills));
  const llvm::BitVector Once = metOnce(KillRows);
  const llvm::BitVector IsWhole = Run.wholePrograms();
  for (const auto &[Program, Killed] : Kills)
    if (IsWhole[Program])
      Tests[Program].push_back(
          {"withCases", Record{{"kills", Killed.count()},
                               {"statements", Statements[Program].count()},
                               {"soleKills", countCommon(Killed, Once)}}});
}

Value::List testRecords(const ReportData &From, const Layout &Parts,
                        const Witnesses &Seen) {
  std::vector<Record> Tests;
  // A link finds a test by its name, so the names must be distinct.
  for (const auto &[Name, Own, Past] :
       llvm::zip_equal(distinctNames(From.Run.Tests, printable), From.Run.Tests,
                       From.Run.Histories))
    Tests.push_back({{"name", Name},
                     {"command", printable(Own.Line)},
                     {"isFromPool", Own.isFromPool()},
                     {"caseOf", Own.CaseOf},
                     {"setAside", printable(Past.SetAside)}});
  for (const auto &[Place, Test, Gives, Sites, Coverage] : llvm::enumerate(
           Seen.Tests, contributionsOf(Seen), soleSites(From, Parts, Seen),
           soleCoverage(From, Parts, Seen)))
    Tests[Test].push_back(
        {"gives",
         Record{{"kills", Seen.Kills[Place].count()},
                {"statements",
                 Seen.Covered[ComponentKind::Statement][Place].count()},
                {"alone", amountsRecord(Gives.Alone)},
                {"added", amountsRecord(Gives.Added)},
                {"rank", Gives.Rank},
                {"sameAs", Gives.SameAs ? Seen.Tests[*Gives.SameAs] : Value()},
                {"soleSites", Sites},
                {"soleCoverage", Coverage}}});
  if (From.Run.wholePrograms().any())
    addProgramTotals(Tests, From.Run, Seen);
  return {std::make_move_iterator(Tests.begin()),
          std::make_move_iterator(Tests.end())};
}

} // namespace fep::page
