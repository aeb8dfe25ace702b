#include "exchange/FepTable.h"

#include "exchange/MutantTable.h"
#include "exchange/TestTable.h"
#include "support/Decimals.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace fep {

using Fields = llvm::ArrayRef<std::string>;

namespace {

class FepReader {
public:
  explicit FepReader(Fields Statements) {
    for (const auto &[Index, Id] : llvm::enumerate(Statements)) {
      const Location Where = placeIn(Id);
      Firsts[Where.Line].try_emplace(Where.File, Index);
    }
  }

  llvm::Error header(FileLine At, Fields Names);
  llvm::Error row(FileLine At, Fields Row);

  std::vector<FepColumn> Found;
  std::vector<std::string> Astray;

private:
  /// By line, and then by file.
  std::map<unsigned, std::map<std::string, unsigned>> Firsts;
  llvm::StringMap<size_t> Places;
};

} // namespace

llvm::Error FepReader::header(FileLine At, Fields Names) {
  for (const auto &[Index, Name] : llvm::enumerate(Names))
    if (!Places.try_emplace(llvm::StringRef(Name).lower(), Index).second &&
        !Name.empty())
      return At.error(fmt::format("two columns are '{}'", printable(Name)),
                      "rename one");
  for (const char *Method : {"basic", "collapsed", "fep"})
    if (Places.contains(Method))
      Found.push_back({Method});
  if (!Found.empty() && Places.contains("line"))
    return llvm::Error::success();
  return At.error(
      "this is no header of FEPs",
      "give it the columns 'line', and 'basic', 'collapsed' or 'fep'");
}

llvm::Error FepReader::row(FileLine At, Fields Row) {
  const auto Cell = [&](llvm::StringRef Name) { return Row[Places.at(Name)]; };
  unsigned Line = 0;
  if (!llvm::to_integer(Cell("line"), Line, 10) || Line == 0)
    return At.error(fmt::format("'{}' is not a line", printable(Cell("line"))),
                    "give a whole number from 1");
  const std::map<std::string, unsigned> &Files = Firsts[Line];
  if (!Places.contains("file") && Files.size() > 1)
    return At.error(fmt::format("several files have a line {}", Line),
                    "add the column 'file'");
  const auto Own =
      Places.contains("file") ? Files.find(Cell("file")) : Files.begin();
  if (Own == Files.end())
    Astray.push_back(std::to_string(Line));

  // Twelve places hold exactly any decimal that a table is likely to have.
  constexpr uint64_t Whole = 1'000'000'000'000;
  for (FepColumn &Column : Found) {
    const std::string Text = Cell(Column.Method);
    const double Fep = parseSmallDecimal(Text).value_or(-1);
    if (!Text.empty() && !(Fep >= 0 && Fep <= 1))
      return At.error(fmt::format("'{}' is not an FEP", printable(Text)),
                      "give a number from 0 to 1, such as 0.25");
    if (!Text.empty() && Own != Files.end())
      Column.Rows.push_back(
          {Own->second,
           {static_cast<uint64_t>(std::llround(Fep * Whole)), Whole}});
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<FepColumn>> readFepTable(const std::string &Path,
                                                    Fields Statements) {
  FepReader Reader(Statements);
  if (llvm::Error E =
          readKeyedTable(Path, {"line", "statement", KeyColumn::Repeating},
                         std::bind_front(&FepReader::header, &Reader),
                         std::bind_front(&FepReader::row, &Reader)))
    return E;
  llvm::erase_if(Reader.Found,
                 [](const FepColumn &C) { return C.Rows.empty(); });
  if (Reader.Found.empty())
    return badInput(fmt::format("'{}' has no FEP for any statement", Path),
                    {"its files and lines must be those of the coverage, whose "
                     "ids start with 'file:line'"});
  if (!Reader.Astray.empty())
    warn(fmt::format(
        "the coverage has no statement for {} of '{}', with the lines {}",
        counted(Reader.Astray.size(), "row"), Path, someOf(Reader.Astray, 5)));
  return std::move(Reader.Found);
}

} // namespace fep
