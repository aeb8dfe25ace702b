#include "exchange/TestTable.h"

#include "report/Csv.h"
#include "report/Text.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"
#include <csv.h>
#include <fmt/core.h>

namespace fep {

namespace {

/// Splits lines into fields. A quoted field may go on to the next line.
class Splitter {
public:
  Splitter() { csv_init(&Parser, CSV_STRICT); }
  Splitter(const Splitter &) = delete;
  Splitter &operator=(const Splitter &) = delete;
  ~Splitter() { csv_free(&Parser); }

  void separateBy(char Separator) {
    csv_set_delim(&Parser, Separator);
    csv_set_space_func(&Parser,
                       [](unsigned char C) -> int { return C == ' '; });
  }

  /// Returns false if a quote is out of place.
  bool feed(llvm::StringRef Line) {
    if (!InRow)
      Fields.clear();
    InRow |= !Line.trim(' ').empty();
    return parse(Line) && parse("\n");
  }

  /// The last line ended inside a quoted field.
  bool InRow = false;
  std::vector<std::string> Fields;

private:
  bool parse(llvm::StringRef Text) {
    const auto OnField = [](void *Bytes, size_t Size, void *Self) {
      static_cast<Splitter *>(Self)->Fields.emplace_back(
          withoutFormulaGuard({static_cast<const char *>(Bytes), Size}));
    };
    const auto OnRowEnd = [](int, void *Self) {
      static_cast<Splitter *>(Self)->InRow = false;
    };
    return csv_parse(&Parser, Text.data(), Text.size(), OnField, OnRowEnd,
                     this) == Text.size();
  }

  csv_parser Parser = {};
};

/// Holds the rows against the header and each other.
struct RowChecker {
  FieldVisitor OnHeader;
  FieldVisitor OnRow;
  size_t Width = 0;
  llvm::StringMap<size_t> LineOfTest;

  llvm::Error take(FileLine At, llvm::ArrayRef<std::string> Fields);
};

} // namespace

llvm::Error RowChecker::take(FileLine At, llvm::ArrayRef<std::string> Fields) {
  if (llvm::all_of(Fields, [](const std::string &F) { return F.empty(); }))
    return llvm::Error::success();
  // Spreadsheets save the empty columns beside a table too.
  while (Fields.size() > Width && Fields.back().empty())
    Fields = Fields.drop_back();
  if (Width == 0) {
    Width = Fields.size();
    return OnHeader(At, Fields);
  }
  if (Fields.size() != Width)
    return At.error(fmt::format("this row has {}, and the header has {}",
                                counted(Fields.size(), "field"), Width),
                    "give each test one cell for each column");
  if (Fields.front().empty())
    return At.error("this row names no test",
                    "put the test's name in the first column");
  const auto [Entry, IsNew] = LineOfTest.try_emplace(Fields.front(), At.Number);
  if (!IsNew)
    return At.error(fmt::format("test '{}' is also on line {}",
                                printable(Fields.front()), Entry->second),
                    "give each test one row");
  return OnRow(At, Fields);
}

llvm::Error readTestTable(const std::string &Path, FieldVisitor OnHeader,
                          FieldVisitor OnRow) {
  const llvm::Regex Header("^ *\"? *test *\"? *([,;\t]|$)",
                           llvm::Regex::IgnoreCase);
  Splitter Csv;
  RowChecker Rows = {OnHeader, OnRow, 0, {}};
  FileLine RowStart;
  const auto BadQuote = [&] {
    return RowStart.error("a quote is misplaced or not closed",
                          "quote whole fields, and double a quote inside one");
  };
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    if (Line.contains('\r'))
      return At.error("a line ends in a bare carriage return",
                      "save the file with LF or CRLF line ends");
    if (RowStart.Number == 0) {
      llvm::SmallVector<llvm::StringRef> Groups;
      if (!Header.match(Line, &Groups))
        return llvm::Error::success();
      Csv.separateBy(Groups[1].empty() ? ',' : Groups[1].front());
    }
    if (!Csv.InRow)
      RowStart = At;
    if (!Csv.feed(Line))
      return BadQuote();
    return Csv.InRow ? llvm::Error::success() : Rows.take(RowStart, Csv.Fields);
  };
  if (llvm::Error E = forEachLine(Path, OnLine))
    return E;
  if (Csv.InRow)
    return BadQuote();
  if (Rows.Width == 0)
    return badInput(fmt::format("'{}' has no header", Path),
                    {"start it with a line such as 'test,a,b', which names "
                     "its columns"});
  if (Rows.LineOfTest.empty())
    return badInput(fmt::format("'{}' has no tests", Path),
                    {"add a row for each test below the header"});
  return llvm::Error::success();
}

} // namespace fep
