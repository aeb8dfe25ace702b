#include "exchange/MatrixInput.h"

#include "analysis/suite/BitMatrix.h"
#include "exchange/Json.h"
#include "exchange/TestTable.h"
#include "support/Decimals.h"
#include "support/Error.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <fmt/core.h>

namespace fep {

using Fields = llvm::ArrayRef<std::string>;

TestNames::TestNames(llvm::ArrayRef<Test> Tests) {
  for (const Test &T : Tests)
    add(T.Name);
  assert(size() == Tests.size() && "a run's tests have distinct names");
}

unsigned TestNames::add(llvm::StringRef Name) {
  const auto [Entry, IsNew] = Numbers.try_emplace(Name, Names.size());
  if (IsNew)
    Names.push_back(Name.str());
  return Entry->second;
}

llvm::Expected<unsigned> TestNames::find(llvm::StringRef Name,
                                         const std::string &Where) const {
  if (const auto Entry = Numbers.find(Name); Entry != Numbers.end())
    return Entry->second;
  return badInput(
      fmt::format("{}: there is no test '{}'", Where, printable(Name)),
      {fmt::format("did you mean '{}'?", printable(nearestName(Name, Names)))});
}

llvm::Expected<unsigned> TestNames::find(llvm::StringRef Name,
                                         FileLine At) const {
  return find(Name, At.text());
}

static std::optional<Verdict> parseCell(llvm::StringRef Cell) {
  // A spreadsheet may format a number as 1.00, 1,00 or 1E+00.
  if (Cell.size() > 1)
    if (const std::optional<double> Number = parseSmallDecimal(Cell))
      Cell = *Number == 1 ? "1" : *Number == 0 ? "0" : Cell;
  return llvm::StringSwitch<std::optional<Verdict>>(Cell)
      .Case("0", Verdict::Survived)
      .Case("1", Verdict::Different)
      .Cases("X", "x", Verdict::NotExecuted)
      .Case("", Verdict::NotRun)
      .CasesLower("d", "true", Verdict::Different)
      .CaseLower("false", Verdict::Survived)
      .CaseLower("c", Verdict::Crashed)
      .CaseLower("t", Verdict::TimedOut)
      .CaseLower("b", Verdict::Bypassed)
      .CaseLower("u", Verdict::Uninfected)
      .Default(std::nullopt);
}

llvm::Expected<std::vector<std::string>> readMatrix(const std::string &Path,
                                                    MatrixRowVisitor Visit) {
  std::vector<std::string> Items;
  std::vector<Verdict> Cells;
  // Nearly every cell is one character.
  std::array<std::optional<Verdict>, UINT8_MAX + 1> ByCharacter;
  for (auto [Code, Cell] : llvm::enumerate(ByCharacter))
    Cell = parseCell(std::string(1, static_cast<char>(Code)));
  const auto OnHeader = [&](FileLine, Fields Header) {
    Items = Header.drop_front();
    Cells.resize(Items.size());
    return llvm::Error::success();
  };
  const auto OnRow = [&](FileLine At, Fields Row) {
    for (size_t Column = 0; Column < Cells.size(); ++Column) {
      const std::string &Text = Row[Column + 1];
      const std::optional<Verdict> Cell =
          Text.size() == 1 ? ByCharacter[static_cast<uint8_t>(Text.front())]
                           : parseCell(Text);
      if (!Cell)
        return At.error(fmt::format("unknown cell '{}' in column '{}'",
                                    printable(Text), printable(Items[Column])),
                        "a cell is 1, 0, X, D, C, T, B, U or empty");
      Cells[Column] = *Cell;
    }
    return Visit(At, Row.front(), Cells);
  };
  const auto Read = withoutCompression(Path).ends_with_insensitive(".json")
                        ? readJsonMatrix
                        : readTestTable;
  if (llvm::Error E = Read(Path, OnHeader, OnRow))
    return E;
  return Items;
}

llvm::Expected<MatrixColumns> readColumns(const std::string &Path,
                                          TestNames &Known, bool MayAdd) {
  MatrixColumns Read;
  std::vector<llvm::BitVector> Rows;
  const auto OnRow = [&](FileLine At, llvm::StringRef Name,
                         llvm::ArrayRef<Verdict> Row) {
    llvm::Expected<unsigned> Test =
        MayAdd ? Known.add(Name) : Known.find(Name, At);
    if (Test) {
      Rows.resize(Known.size(), llvm::BitVector(Row.size()));
      Rows[*Test] = cellsFrom(Verdict::Different, Row);
      Read.Named.resize(Known.size());
      Read.Named.set(*Test);
      Read.HasEmptyCell |= llvm::is_contained(Row, Verdict::NotRun);
    }
    return Test.takeError();
  };
  if (llvm::Error E = readMatrix(Path, OnRow).moveInto(Read.Ids))
    return E;
  Read.Tests = transpose(Rows, Read.Ids.size());
  return Read;
}

llvm::Expected<llvm::BitVector> readSuite(const std::string &Path,
                                          const TestNames &Known) {
  llvm::BitVector Suite(Known.size());
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    // A name may itself look like a comment, or have spaces around it.
    if (!Known.contains(Line))
      Line = Line.trim();
    if (Line.empty() || (Line.starts_with("#") && !Known.contains(Line)))
      return llvm::Error::success();
    llvm::Expected<unsigned> Test = Known.find(Line, At);
    if (Test)
      Suite.set(*Test);
    return Test.takeError();
  };
  if (llvm::Error E = forEachLine(Path, OnLine))
    return E;
  if (Suite.none())
    return badInput(fmt::format("the suite '{}' has no tests", Path),
                    {"list their names, one a line"});
  return Suite;
}

} // namespace fep
