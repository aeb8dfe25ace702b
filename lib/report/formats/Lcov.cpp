// Each test's coverage as a tracefile of lcov's, which geninfo(1) describes.
//
// lcov 2 refuses a file whose sums over all tests break one of these rules:
//   - The first line of a function has a count.
//   - A function is called if any line is executed from its first to the next
//     function's. The record could say where it ends, but lcov 1 would take
//     that number for its name.
//   - A name belongs to one function of a file.
//   - An executed line that has branches has one that is taken.

#include "report/formats/DistinctNames.h"
#include "report/formats/Formats.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <fmt/core.h>
#include <functional>
#include <set>

namespace fep {

using enum ComponentKind;

namespace {

/// One of lcov's items is covered if any of its components is.
using Components = std::vector<ComponentRef>;

struct FunctionItem {
  unsigned Line = 0;
  std::string Name;
  Components Entries;
};

/// The outcomes of one decision.
using Decision = std::vector<Components>;

struct LineItem {
  /// The functions, statements and branches on the line.
  Components Parts;
  /// By column.
  std::map<unsigned, Decision> Decisions;
};

/// What one source file has to cover.
struct FileItems {
  /// Absolute, and on one line.
  std::string Path;
  /// By line.
  std::vector<FunctionItem> Functions;
  std::map<unsigned, LineItem> Lines;
  /// The functions that lcov would refuse.
  std::vector<std::string> LeftOut;
};

} // namespace

/// Joins the functions that share a name and a line, and tells apart those that
/// share only a name, as the two sides of an `#if` may.
static void nameFunctions(FileItems &Items) {
  std::map<std::pair<unsigned, std::string>, Components> Distinct;
  for (const FunctionItem &Each : Items.Functions)
    llvm::append_range(Distinct[{Each.Line, Each.Name}], Each.Entries);
  Items.Functions.clear();
  llvm::StringSet Taken;
  for (const auto &[Key, Entries] : Distinct) {
    const auto &[Line, Name] = Key;
    Items.Functions.push_back(
        {Line,
         Taken.insert(Name).second ? Name : fmt::format("{}@{}", Name, Line),
         Entries});
  }
}

/// Leaves out the functions that no test calls, but to which lcov would give an
/// executed line: one that they share with another function, or that of a
/// macro or an included fragment below them.
static void leaveOutMisreadFunctions(FileItems &Items, auto AnyTestCovers) {
  std::set<unsigned> Starts, Called, Misread;
  for (const FunctionItem &Each : Items.Functions) {
    Starts.insert(Each.Line);
    if (AnyTestCovers(Each.Entries))
      Called.insert(Each.Line);
  }
  bool IsExecutedBelow = false;
  for (const auto &[Number, Line] : llvm::reverse(Items.Lines)) {
    IsExecutedBelow |= AnyTestCovers(Line.Parts);
    if (Called.contains(Number))
      IsExecutedBelow = false;
    else if (IsExecutedBelow && Starts.contains(Number))
      Misread.insert(Number);
  }
  for (const FunctionItem &Each : Items.Functions)
    if (Misread.contains(Each.Line))
      Items.LeftOut.push_back(Each.Name);
  llvm::erase_if(Items.Functions, [&](const FunctionItem &Each) {
    return Misread.contains(Each.Line);
  });
}

/// Gives one more branch to a line that is executed while none of its decisions
/// is made, such as `do { return 1; } while (more);`. It stands for entering
/// the line. To drop the others would hide that no test takes them.
static void addEntryBranches(FileItems &Items, auto AnyTestCovers) {
  for (LineItem &Line : llvm::make_second_range(Items.Lines)) {
    const auto IsMade = [&](const auto &Entry) {
      return llvm::any_of(Entry.second, AnyTestCovers);
    };
    if (!Line.Decisions.empty() && AnyTestCovers(Line.Parts) &&
        llvm::none_of(Line.Decisions, IsMade))
      Line.Decisions[std::numeric_limits<unsigned>::max()] = {Line.Parts};
  }
}

/// The `switch` that \p Own is a case of. lcov has the cases on its line.
static std::optional<ComponentRef> switchOf(const Component &Own) {
  if (Own.Detail.starts_with("case") || Own.Detail == "default")
    if (const std::optional<unsigned> Index = Own.needed(Statement))
      return ComponentRef{Statement, *Index};
  return std::nullopt;
}

/// What no test could cover is left out, as it is from `fep score`.
static std::map<std::string, FileItems> itemsByFile(const ReportData &From,
                                                    auto AnyTestCovers) {
  std::map<std::string, FileItems> Files;
  for (const ComponentRef Which :
       From.Subject.components({Statement, Function, Branch})) {
    const Component &Own = From.Subject[Which];
    const std::optional<ComponentRef> Switch =
        Which.Kind == Branch ? switchOf(Own) : std::nullopt;
    const Location &Where = Switch ? From.Subject[*Switch].Where : Own.Where;
    if (Where.Line == 0 || From.Excluded.contains(Which))
      continue;
    FileItems &Items = Files[Where.File];
    LineItem &Line = Items.Lines[Where.Line];
    Line.Parts.push_back(Which);
    if (Which.Kind == Function)
      Items.Functions.push_back({Where.Line, printable(Own.Function), {Which}});
    if (Which.Kind == Branch)
      Line.Decisions[Where.Column].push_back({Which});
  }
  for (auto &[Path, Items] : Files) {
    Items.Path = From.pathNow(Path);
    if (Items.Path.find_first_of("\r\n") != std::string::npos)
      Items.Path = printable(Items.Path);
    nameFunctions(Items);
    leaveOutMisreadFunctions(Items, AnyTestCovers);
    addEntryBranches(Items, AnyTestCovers);
  }
  return Files;
}

/// lcov 2.0 refuses a line that starts with `#`. Every version skips what
/// follows a comma in a test's name, and a test that has no records.
static void writeComment(llvm::raw_ostream &OS, const llvm::Twine &Text) {
  OS << "TN:,# " << Text << '\n';
}

static void writeRecord(llvm::raw_ostream &OS, const FileItems &Items,
                        auto Covers, auto AnyTestCovers) {
  size_t Found = 0;
  size_t Hit = 0;
  const auto Count = [&](bool IsCovered) {
    ++Found;
    Hit += IsCovered ? 1 : 0;
    return IsCovered ? '1' : '0';
  };
  const auto Totals = [&](const char *Tag) {
    OS << Tag << "F:" << std::exchange(Found, 0) << '\n';
    OS << Tag << "H:" << std::exchange(Hit, 0) << '\n';
  };
  OS << "SF:" << Items.Path << '\n';
  for (const FunctionItem &Each : Items.Functions)
    OS << "FN:" << Each.Line << ',' << Each.Name << '\n';
  for (const FunctionItem &Each : Items.Functions)
    OS << "FNDA:" << Count(Covers(Each.Entries)) << ',' << Each.Name << '\n';
  Totals("FN");
  for (const auto &[Number, Line] : Items.Lines)
    for (const auto &[Block, Own] :
         llvm::enumerate(llvm::make_second_range(Line.Decisions))) {
      const bool IsMade = llvm::any_of(Own, Covers);
      for (const auto &[Index, Outcome] : llvm::enumerate(Own)) {
        const char Taken = Count(Covers(Outcome));
        // lcov 2.5 miscounts, and stops, if one test has 0 where a later one
        // has 1. A `-` there gives the same sums.
        const bool HasCount =
            Taken == '1' || (IsMade && !AnyTestCovers(Outcome));
        OS << "BRDA:" << Number << ',' << Block << ',' << Index << ','
           << (HasCount ? Taken : '-') << '\n';
      }
    }
  Totals("BR");
  for (const auto &[Number, Line] : Items.Lines)
    OS << "DA:" << Number << ',' << Count(Covers(Line.Parts)) << '\n';
  Totals("L");
  OS << "end_of_record\n";
}

/// lcov takes only letters, digits and `_`.
static std::string asWord(llvm::StringRef Name) {
  std::string Word = Name.str();
  std::ranges::replace_if(Word, std::not_fn(llvm::isAlnum), '_');
  return Word;
}

llvm::Error writeLcov(llvm::raw_ostream &OS, const ReportData &From) {
  const auto AnyTestCovers = [&](const Components &Some) {
    return llvm::any_of(
        Some, [&](ComponentRef Which) { return From.Counts.covers(Which); });
  };
  const std::map<std::string, FileItems> Files =
      itemsByFile(From, AnyTestCovers);
  if (Files.empty())
    return badInput("an lcov file needs lines, and these results have none",
                    {"measure the program with 'fep record' or 'fep run'"});
  for (const std::string &Notice : From.notices())
    writeComment(OS, Notice);
  for (const auto &[Path, Items] : Files)
    for (const std::string &Name : Items.LeftOut)
      writeComment(OS, "No test calls " + Name + " in " + printable(Path) +
                           ". It has no FN record, since lcov would take "
                           "another function's lines for its own.");
  const std::vector<std::string> Names = distinctNames(From.Run.Tests, asWord);
  bool IsFirst = true;
  for (const auto &[Index, T] : llvm::enumerate(From.Run.Tests)) {
    if (!From.Run.takesPart(Index))
      continue;
    const auto Covers =
        [&Past = From.Run.Histories[Index]](const Components &Some) {
          return llvm::any_of(Some, [&](ComponentRef Which) {
            return Past.Covered[Which.Kind][Which.Index];
          });
        };
    if (Names[Index] != T.Name)
      writeComment(OS, Names[Index] + " is the test " + printable(T.Name));
    OS << "TN:" << Names[Index] << '\n';
    // The first test brings in the files that none executes.
    for (const FileItems &Items : llvm::make_second_range(Files))
      if (IsFirst || llvm::any_of(Items.Lines, [&](const auto &Line) {
            return Covers(Line.second.Parts);
          }))
        writeRecord(OS, Items, Covers, AnyTestCovers);
    IsFirst = false;
  }
  return llvm::Error::success();
}

} // namespace fep
