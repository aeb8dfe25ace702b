#include "exchange/LcovInput.h"

#include "exchange/MatrixInput.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>
#include <map>

namespace fep {

using enum ComponentKind;

namespace {

/// A line, or a function or a branch on it.
struct Item {
  std::string File;
  unsigned Line = 0;
  std::string Name;

  auto operator<=>(const Item &) const = default;
};

/// The items of one kind, numbered as they are met.
struct Hits {
  std::map<Item, unsigned> Numbers;
  /// By test.
  std::vector<llvm::BitVector> Rows;
};

class LcovReader {
public:
  explicit LcovReader(const std::string &Project) : Prefix(Project + "/") {}

  llvm::Error read(const std::string &Path);
  CoverageMatrix matrixOf(ComponentKind Kind, const std::string &Path);

  TestNames Tests;

private:
  bool take(llvm::StringRef Tag, llvm::StringRef Fields);
  bool takeOfFunction(llvm::StringRef Tag, llvm::StringRef Fields);
  std::string functionAt(const Item &Place) const;
  bool note(ComponentKind Kind, llvm::StringRef Line, llvm::StringRef Name,
            llvm::StringRef Count);

  std::string Prefix;
  PerKind<Hits> Found;
  /// The test that the last `TN` named, if any; and the name for a test that
  /// has none.
  std::optional<unsigned> Test;
  std::string Unnamed;
  /// Empty between records.
  std::string File;
  /// The line of each function of this record, by its name or index.
  llvm::StringMap<std::string> Starts;
};

} // namespace

bool LcovReader::note(ComponentKind Kind, llvm::StringRef Line,
                      llvm::StringRef Name, llvm::StringRef Count) {
  Item Which = {File, 0, Name.str()};
  double Times = 0;
  if (Line.getAsInteger(10, Which.Line) || Count.empty() ||
      !llvm::to_float(Count, Times) || !(Times >= 0))
    return false;
  auto &[Numbers, Rows] = Found[Kind];
  const unsigned Number =
      Numbers.try_emplace(std::move(Which), Numbers.size()).first->second;
  if (Times == 0)
    return true;
  // lcov's initial capture has no name and no hits, and is not a test.
  if (!Test)
    Test = Tests.add(Unnamed);
  Rows.resize(Tests.size());
  Rows[*Test].resize(Numbers.size());
  Rows[*Test].set(Number);
  return true;
}

/// lcov 2.2 has `FNL:index,line` and `FNA:index,count,name` in place of
/// `FN:line,name` and `FNDA:count,name`. Either may give the last line too.
bool LcovReader::takeOfFunction(llvm::StringRef Tag, llvm::StringRef Fields) {
  auto [First, Rest] = Fields.split(',');
  const auto [Second, Third] = Rest.split(',');
  if (Tag == "FNL") {
    Starts[First] = Second;
    return true;
  }
  if (Tag == "FNA")
    return note(Function, Starts.lookup(First), Third, Second);
  if (Tag == "FNDA")
    return note(Function, Starts.lookup(Rest), Rest, First);
  if (!Third.empty() && llvm::all_of(Second, llvm::isDigit))
    Rest = Third;
  Starts[Rest] = First;
  return !Rest.empty() && note(Function, First, Rest, "0");
}

bool LcovReader::take(llvm::StringRef Tag, llvm::StringRef Fields) {
  if (Tag == "TN") {
    // fep writes its comments after a comma, where lcov skips them.
    const bool HasName = !Fields.empty() && !Fields.starts_with(",");
    Test = HasName ? std::optional(Tests.add(Fields)) : std::nullopt;
    return true;
  }
  if (File.empty()) {
    Fields.consume_front(Prefix);
    File = Fields;
    Starts.clear();
    return (Tag == "SF" || Tag == "KF") && !File.empty();
  }
  const auto [Line, Rest] = Fields.split(',');
  if (Tag == "DA")
    return note(Statement, Line, "", Rest.split(',').first);
  if (Tag == "BRDA") {
    const auto [Name, Taken] = Rest.rsplit(',');
    return note(Branch, Line, Name, Taken == "-" ? "0" : Taken);
  }
  if (llvm::is_contained({"FN", "FNDA", "FNL", "FNA"}, Tag))
    return takeOfFunction(Tag, Fields);
  if (Tag == "end_of_record")
    File.clear();
  return llvm::is_contained({"end_of_record", "LF", "LH", "FNF", "FNH", "BRF",
                             "BRH", "VER", "MCDC", "MCF", "MCH", "MRF", "MRH"},
                            Tag);
}

llvm::Error LcovReader::read(const std::string &Path) {
  Test.reset();
  Unnamed = llvm::sys::path::stem(withoutCompression(Path));
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    const auto [Tag, Fields] = Line.trim().split(':');
    if (Line.trim().empty() || Tag.starts_with("#") || take(Tag, Fields.trim()))
      return llvm::Error::success();
    return At.error(
        fmt::format("'{}' is no line of lcov's here", clipped(Line, 40)),
        "a record starts with SF:file, has lines such as DA:line,count, and "
        "ends with end_of_record");
  };
  if (llvm::Error E = forEachLine(Path, OnLine))
    return E;
  if (!File.empty())
    return badInput(fmt::format("'{}' is cut short", Path),
                    {"end its last record with end_of_record"});
  return llvm::Error::success();
}

/// The last function that starts on or above the line of \p Place. Few
/// tracefiles say where a function ends.
std::string LcovReader::functionAt(const Item &Place) const {
  const auto &All = Found[Function].Numbers;
  auto Next = All.lower_bound({Place.File, Place.Line + 1, ""});
  return Next != All.begin() && (--Next)->first.File == Place.File
             ? Next->first.Name
             : "";
}

CoverageMatrix LcovReader::matrixOf(ComponentKind Kind,
                                    const std::string &Path) {
  auto &[Numbers, Rows] = Found[Kind];
  CoverageMatrix Made = {Kind, {}, {Path}};
  for (const Item &Each : llvm::make_first_range(Numbers)) {
    Component &Own = Made.Items.emplace_back();
    Own.Id = fmt::format("{}:{}:0{}{}", Each.File, Each.Line,
                         Each.Name.empty() ? "" : ":", Each.Name);
    Own.Where = {Each.File, Each.Line, 0};
    Own.Function = Kind == Function ? Each.Name : functionAt(Each);
    Own.Detail = Kind == Branch ? Each.Name : "";
    Made.Cells.Columns.push_back(Own.Id);
  }
  Rows.resize(Tests.size());
  for (auto [Index, Row] : llvm::enumerate(Rows)) {
    Row.resize(Numbers.size());
    llvm::BitVector Sorted;
    for (const unsigned Number : llvm::make_second_range(Numbers))
      Sorted.push_back(Row[Number]);
    Made.Cells.add({Tests[Index]}, Sorted);
  }
  return Made;
}

llvm::Expected<std::vector<CoverageMatrix>>
readLcov(llvm::ArrayRef<std::string> Paths, const std::string &Project) {
  LcovReader Reader(Project);
  for (const std::string &Path : Paths)
    if (llvm::Error E = Reader.read(Path))
      return E;
  const std::string Source = someOf(Paths, 2);
  std::vector<CoverageMatrix> Matrices;
  for (const ComponentKind Kind : {Statement, Function, Branch})
    if (CoverageMatrix Made = Reader.matrixOf(Kind, Source);
        !Made.Items.empty())
      Matrices.push_back(std::move(Made));
  if (Matrices.empty() || Reader.Tests.size() == 0)
    return badInput(fmt::format("'{}' has no test's coverage", Source),
                    {"capture each test with 'lcov --capture --test-name'"});
  return Matrices;
}

} // namespace fep
