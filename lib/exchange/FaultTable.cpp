#include "exchange/FaultTable.h"

#include "exchange/TestTable.h"
#include "exchange/WeightTable.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

llvm::Expected<FaultNotes>
readFaultNotes(const std::string &Path, llvm::ArrayRef<std::string> Faults,
               llvm::ArrayRef<std::string> Statements) {
  using Cells = llvm::ArrayRef<std::string>;
  std::map<std::string, size_t> Columns;
  FaultNotes Notes;
  const auto OnHeader = [&](FileLine At, Cells Header) -> llvm::Error {
    for (const auto &[Index, Name] : llvm::enumerate(Header))
      Columns[llvm::StringRef(Name).lower()] = Index;
    if (Columns.contains("class") || Columns.contains("cost") ||
        Columns.contains("place"))
      return llvm::Error::success();
    return At.error("this table says nothing of its faults",
                    "give it a column 'class', 'cost' or 'place'");
  };
  const auto OnRow = [&](FileLine At, Cells Row) -> llvm::Error {
    const auto Cell = [&](const char *Name) {
      return Columns.contains(Name) ? Row[Columns[Name]] : "";
    };
    if (!llvm::is_contained(Faults, Row.front()))
      return At.error(
          fmt::format("there is no fault '{}'", printable(Row.front())),
          Faults.empty()
              ? "add faults with 'fep faults DIR'"
              : fmt::format("the nearest is '{}'",
                            printable(nearestName(Row.front(), Faults))));
    FaultNote &Own = Notes[Row.front()] = {Cell("class")};
    const std::string Place = Cell("place");
    if (Place.empty())
      return llvm::Error::success();
    Own.Statement =
        llvm::find_if(Statements,
                      [&](llvm::StringRef Id) {
                        return Id == Place || Id.starts_with(Place + ":");
                      }) -
        Statements.begin();
    if (Own.Statement == Statements.size())
      return At.error(
          fmt::format("no statement starts at '{}'", printable(Place)),
          "give a file and a line as 'fep estimate' does, or leave the cell "
          "empty");
    return llvm::Error::success();
  };
  if (llvm::Error E = readKeyedTable(
          Path, {"fault", "fault", KeyColumn::Anywhere}, OnHeader, OnRow))
    return E;
  if (!Columns.contains("cost"))
    return Notes;
  auto Costs = readWeights(Path, "fault", Faults, "cost");
  if (!Costs)
    return Costs.takeError();
  for (const auto &[Name, Cost] : llvm::zip_equal(Faults, *Costs))
    Notes[Name].Cost = Cost;
  return Notes;
}

} // namespace fep
