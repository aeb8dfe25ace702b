#include "page/TestRecords.h"

#include "formats/Names.h"
#include "page/Contributions.h"
#include "report/Text.h"
#include <map>

namespace fep::page {

static Record amountsRecord(Amounts Met) {
  return {{"kills", Met.Kills},
          {"statements", Met.Statements},
          {"others", Met.Others}};
}

/// For each place, the sites where it does what no other test does, each with
/// the number of mutants that it alone kills there.
static std::vector<Value::List> soleSites(const Layout &Parts,
                                          const Witnesses &Seen) {
  const auto OnlyOne = [](const llvm::BitVector &Places) {
    const int First = Places.find_first();
    return First >= 0 && First == Places.find_last() ? First : -1;
  };
  std::vector<Value::List> ByPlace(Seen.Tests.size());
  for (const auto &[Index, Own] : llvm::enumerate(Parts.Sites)) {
    std::map<int, size_t> Kills;
    if (Index < Seen.OfStatement.size())
      Kills[OnlyOne(Seen.OfStatement[Index])] = 0;
    for (const size_t Mutant : Own.Mutants)
      if (const int Place = OnlyOne(Seen.OfMutant[Mutant]);
          Place >= 0 && Seen.Kills[Place][Mutant])
        ++Kills[Place];
    Kills.erase(-1);
    for (const auto [Place, Count] : Kills)
      ByPlace[Place].emplace_back(Value::List{Index, Count});
  }
  return ByPlace;
}

Value::List testRecords(const Reported &From, const Layout &Parts,
                        const Witnesses &Seen) {
  std::vector<Record> Tests;
  // A link names its test.
  for (const auto &[Name, Own, Past] :
       llvm::zip_equal(distinctNames(From.Run.Tests, printable), From.Run.Tests,
                       From.Run.Histories))
    Tests.push_back({{"name", Name},
                     {"command", printable(Own.Line)},
                     {"setAside", printable(Past.SetAside)}});
  const llvm::BitVector IsWhole = From.Run.wholePrograms();
  for (const auto &[Place, Test, Gives, Sole] : llvm::enumerate(
           Seen.Tests, contributionsOf(Seen), soleSites(Parts, Seen)))
    Tests[Test].push_back(
        {"gives",
         Record{{"kills", Seen.Kills[Place].count()},
                {"statements",
                 Seen.Covered[ComponentKind::Statement][Place].count()},
                {"alone", amountsRecord(Gives.Alone)},
                {"added", amountsRecord(Gives.Added)},
                {"rank", Gives.Rank},
                {"sameAs", Gives.SameAs ? Seen.Tests[*Gives.SameAs] : Value()},
                {"hasCases", IsWhole[Test]},
                {"soleSites", Sole}}});
  return {std::make_move_iterator(Tests.begin()),
          std::make_move_iterator(Tests.end())};
}

} // namespace fep::page
