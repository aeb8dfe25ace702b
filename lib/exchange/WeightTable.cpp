#include "exchange/WeightTable.h"

#include "exchange/TestTable.h"
#include "support/Decimals.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <fmt/core.h>

namespace fep {

llvm::Expected<std::vector<double>>
readWeights(const std::string &Path, const std::string &Noun,
            llvm::ArrayRef<std::string> Names, const std::string &Title) {
  llvm::StringMap<double> ByName;
  for (const std::string &Name : Names)
    ByName[Name] = 1;
  size_t Column = 0;
  std::vector<double *> Targets;
  std::vector<NumberCell> Cells;
  const auto OnHeader = [&](FileLine At,
                            llvm::ArrayRef<std::string> Header) -> llvm::Error {
    Column = llvm::find_if(Header,
                           [&](llvm::StringRef Name) {
                             return Name.equals_insensitive(Title);
                           }) -
             Header.begin();
    if (Column < Header.size())
      return llvm::Error::success();
    return At.error(
        "no column is named '" + Title + "'",
        fmt::format("start the file with the line '{},{}'", Noun, Title));
  };
  const auto OnRow = [&](FileLine At,
                         llvm::ArrayRef<std::string> Row) -> llvm::Error {
    const auto Known = ByName.find(Row.front());
    if (Known == ByName.end())
      return At.error(fmt::format("these results have no {} '{}'", Noun,
                                  printable(Row.front())),
                      fmt::format("the nearest is '{}'",
                                  printable(nearestName(Row.front(), Names))));
    Targets.push_back(&Known->second);
    Cells.push_back({At, Row[Column]});
    return llvm::Error::success();
  };
  char Separator = 0;
  if (llvm::Error E = readKeyedTable(Path, {Noun, Noun, KeyColumn::Anywhere},
                                     OnHeader, OnRow, &Separator))
    return E;
  llvm::Expected<char> DecimalMark = decimalMarkOf(Cells, Separator);
  if (!DecimalMark)
    return DecimalMark.takeError();
  for (const auto &[Weight, Cell] : llvm::zip_equal(Targets, Cells))
    if (*Weight = parseDecimal(Cell.Text, *DecimalMark).value_or(-1);
        !(*Weight >= 0 && *Weight <= MostWeight))
      return Cell.At.error(
          fmt::format("'{}' is not a {}", printable(Cell.Text), Title),
          "give a number from 0 to 1e15, such as 3 or 0.25");
  std::vector<double> Weights;
  for (const std::string &Name : Names)
    Weights.push_back(ByName.at(Name));
  return Weights;
}

} // namespace fep
