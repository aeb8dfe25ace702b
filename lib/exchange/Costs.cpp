#include "exchange/Costs.h"

#include "exchange/TestTable.h"
#include "support/Decimals.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>

namespace fep {

using Fields = llvm::ArrayRef<std::string>;

/// The places in \p Header of the names that match \p Pattern, past the test's.
static std::vector<size_t> columnsNamed(Fields Header,
                                        const std::string &Pattern) {
  const llvm::Regex Name(Pattern, llvm::Regex::IgnoreCase);
  std::vector<size_t> Places;
  for (size_t Place = 1; Place < Header.size(); ++Place)
    if (Name.match(Header[Place]))
      Places.push_back(Place);
  return Places;
}

static llvm::Expected<size_t> findCostColumn(FileLine At, Fields Header,
                                             CostColumn Preferred) {
  const std::string Cost = "^costs?([ _(].*)?$";
  // A time in another unit must not pass for seconds.
  const std::string Seconds =
      "^(seconds|(time|duration)([ _]*[[(]?(s|secs?|seconds)[])]?)?)$";
  const bool WantsCost = Preferred == CostColumn::Cost;
  const char *Wanted = WantsCost ? "cost" : "seconds";
  for (const std::string &Pattern :
       {fmt::format("^{}$", Wanted), WantsCost ? Cost : Seconds,
        WantsCost ? Seconds : Cost}) {
    const std::vector<size_t> Places = columnsNamed(Header, Pattern);
    if (Places.size() == 1)
      return Places.front();
    if (Places.size() > 1)
      return At.error(
          fmt::format("both '{}' and '{}' may hold the {}",
                      printable(Header[Places[0]]),
                      printable(Header[Places[1]]), Wanted),
          fmt::format("name one column '{}', and no other", Wanted));
  }
  // The only other column may have any name.
  if (const std::vector<size_t> Named = columnsNamed(Header, ".");
      Named.size() == 1)
    return Named.front();
  return At.error(
      fmt::format("no column is named '{}'", Wanted),
      fmt::format("give that name to the one that holds each test's {}",
                  Wanted));
}

llvm::Expected<std::vector<double>> readCosts(const std::string &Path,
                                              CostColumn Preferred,
                                              const TestNames &Known,
                                              const llvm::BitVector &Needed) {
  size_t Column = 0;
  std::vector<unsigned> Tests;
  std::vector<NumberCell> Cells;
  const auto OnHeader = [&](FileLine At, Fields Header) {
    return findCostColumn(At, Header, Preferred).moveInto(Column);
  };
  const auto OnRow = [&](FileLine At, Fields Row) {
    Cells.push_back({At, Row[Column]});
    return Known.find(Row.front(), At).moveInto(Tests.emplace_back());
  };
  char Separator = 0;
  if (llvm::Error E =
          readKeyedTable(Path, {"test", "test", KeyColumn::Anywhere}, OnHeader,
                         OnRow, &Separator))
    return E;
  llvm::Expected<char> DecimalMark = decimalMarkOf(Cells, Separator);
  if (!DecimalMark)
    return DecimalMark.takeError();

  // Sums of whole numbers this size are still nearly exact in a double.
  constexpr double MostCost = 1e15;
  std::vector<double> Costs(Known.size());
  llvm::BitVector Missing = Needed;
  for (const auto &[Test, Cell] : llvm::zip_equal(Tests, Cells)) {
    // A test that takes no part needs no cost.
    if (Cell.Text.empty() && !Needed[Test])
      continue;
    const double Cost = parseDecimal(Cell.Text, *DecimalMark).value_or(-1);
    if (!(Cost >= 0 && Cost <= MostCost))
      return Cell.At.error(
          fmt::format("'{}' is not a cost", printable(Cell.Text)),
          "give a number from 0 to 1e15, such as 3 or 0.25");
    Costs[Test] = Cost;
    Missing.reset(Test);
  }
  if (Missing.any())
    return badInput(fmt::format("'{}' has no cost for test '{}'", Path,
                                printable(Known[Missing.find_first()])),
                    {"add a row for it, or leave it out with --suite"});
  return Costs;
}

} // namespace fep
