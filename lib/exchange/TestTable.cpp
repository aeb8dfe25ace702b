#include "exchange/TestTable.h"

#include "support/Csv.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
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
    if (!InRow && isPlain(Line)) {
      splitPlain(Line);
      return true;
    }
    if (!InRow)
      Fields.clear();
    InRow |= !Line.trim(' ').empty();
    return parse(Line) && parse("\n");
  }

  /// The last line ended inside a quoted field.
  bool InRow = false;
  std::vector<std::string> Fields;

private:
  /// Whether \p Line has fields, and none that must be unquoted or trimmed.
  static bool isPlain(llvm::StringRef Line) {
    return !Line.empty() && !Line.contains('"') && !Line.contains('\'') &&
           !Line.contains(' ');
  }

  /// A matrix has up to billions of fields of one character. This writes each
  /// over the one that the last row had there.
  void splitPlain(llvm::StringRef Line) {
    const auto Separator = static_cast<char>(csv_get_delim(&Parser));
    Fields.resize(Line.count(Separator) + 1);
    const char *Start = Line.begin();
    for (std::string &Field : Fields) {
      const char *End = Start;
      while (End != Line.end() && *End != Separator)
        ++End;
      if (End - Start == 1 && Field.size() == 1)
        Field.front() = *Start;
      else
        Field.assign(Start, End - Start);
      Start = End + 1;
    }
  }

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
  const RowKind &Kind;
  FieldVisitor OnHeader;
  FieldVisitor OnRow;
  size_t Width = 0;
  size_t Count = 0;
  size_t KeyPlace = 0;
  llvm::StringMap<size_t> LineOfKey = {};

  llvm::Error take(FileLine At, llvm::MutableArrayRef<std::string> Fields);
  void moveKeyToFront(llvm::MutableArrayRef<std::string> Fields) const {
    std::ranges::rotate(Fields.take_front(KeyPlace + 1), &Fields[KeyPlace]);
  }
};

} // namespace

llvm::Error RowChecker::take(FileLine At,
                             llvm::MutableArrayRef<std::string> Fields) {
  if (llvm::all_of(Fields, [](const std::string &F) { return F.empty(); }))
    return llvm::Error::success();
  // Spreadsheets save the empty columns beside a table too.
  while (Fields.size() > Width && Fields.back().empty())
    Fields = Fields.drop_back();
  if (Width == 0) {
    Width = Fields.size();
    if (Kind.Place == KeyColumn::Anywhere) {
      const auto *Key = llvm::find_if(Fields, [&](llvm::StringRef Name) {
        return Name.trim().equals_insensitive(Kind.Key);
      });
      if (Key == Fields.end())
        return At.error(fmt::format("no column is named '{}'", Kind.Key),
                        "part the header's fields as those of the rows are");
      KeyPlace = Key - Fields.begin();
      moveKeyToFront(Fields);
    }
    return OnHeader(At, Fields);
  }
  if (Fields.size() != Width)
    return At.error(fmt::format("this row has {}, and the header has {}",
                                counted(Fields.size(), "field"), Width),
                    "give each " + Kind.Noun + " one cell for each column");
  ++Count;
  if (Kind.Place == KeyColumn::Repeating)
    return OnRow(At, Fields);
  moveKeyToFront(Fields);
  if (Fields.front().empty())
    return At.error("this row names no " + Kind.Noun,
                    fmt::format("put the {}'s name in the column '{}'",
                                Kind.Noun, Kind.Key));
  const auto [Entry, IsNew] = LineOfKey.try_emplace(Fields.front(), At.Number);
  if (!IsNew)
    return At.error(fmt::format("{} '{}' is also on line {}", Kind.Noun,
                                printable(Fields.front()), Entry->second),
                    "give each " + Kind.Noun + " one row");
  return OnRow(At, Fields);
}

llvm::Error readTestTable(const std::string &Path, FieldVisitor OnHeader,
                          FieldVisitor OnRow) {
  return readKeyedTable(Path, {"test", "test"}, OnHeader, OnRow);
}

llvm::Error readKeyedTable(const std::string &Path, const RowKind &Kind,
                           FieldVisitor OnHeader, FieldVisitor OnRow,
                           char *Separator) {
  const llvm::Regex Header(
      (Kind.Place == KeyColumn::First ? "(^)" : "(^|[,;\t])") +
          (" *\"? *" + Kind.Key + " *\"? *([,;\t]|$)"),
      llvm::Regex::IgnoreCase);
  Splitter Csv;
  RowChecker Rows = {Kind, OnHeader, OnRow};
  FileLine RowStart;
  const auto BadQuote = [&] {
    return RowStart.error("a quote is misplaced or not closed",
                          "quote whole fields, and double a quote inside one");
  };
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    if (RowStart.Number == 0) {
      llvm::SmallVector<llvm::StringRef> Groups;
      if (!Header.match(Line, &Groups))
        return llvm::Error::success();
      const char Beside = (Groups[1] + Groups[2] + ",").str().front();
      Csv.separateBy(Beside);
      if (Separator != nullptr)
        *Separator = Beside;
    }
    if (!Csv.InRow)
      RowStart = At;
    if (!Csv.feed(Line))
      return BadQuote();
    return Csv.InRow ? llvm::Error::success() : Rows.take(RowStart, Csv.Fields);
  };
  // A spreadsheet's "CSV (Macintosh)" ends its lines with CR alone.
  FileLine Here = {Path};
  const auto OnLines = [&](FileLine, llvm::StringRef Text) -> llvm::Error {
    for (const llvm::StringRef Line : llvm::split(Text, '\r')) {
      ++Here.Number;
      if (llvm::Error E = OnLine(Here, Line))
        return E;
    }
    return llvm::Error::success();
  };
  if (llvm::Error E = forEachLine(Path, OnLines))
    return E;
  if (Csv.InRow)
    return BadQuote();
  if (Rows.Width == 0)
    return badInput(fmt::format("'{}' has no header", Path),
                    {"start it with a line such as '" + Kind.Key +
                     ",a,b', which names its columns"});
  if (Rows.Count == 0)
    return badInput(fmt::format("'{}' has no {}s", Path, Kind.Noun),
                    {"add a row for each " + Kind.Noun + " below the header"});
  return llvm::Error::success();
}

} // namespace fep
