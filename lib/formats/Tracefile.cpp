// Each test's coverage as a tracefile of lcov's, which geninfo(1) describes.

#include "formats/Formats.h"
#include "formats/Names.h"
#include "report/Text.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <functional>

namespace fep {

using enum ComponentKind;

namespace {

/// What one source file has to cover.
struct FileItems {
  /// Absolute, and on one line.
  std::string Path;
  std::vector<ComponentRef> Functions;
  /// The statements and branches of each line. lcov drops a branch whose line
  /// has no count.
  std::map<unsigned, std::vector<ComponentRef>> Lines;
  /// The branches of each decision.
  std::map<Location, std::vector<ComponentRef>> Decisions;
};

} // namespace

/// What no test could cover is left out, as it is from `fep score`.
static std::map<std::string, FileItems> itemsByFile(const Reported &From) {
  std::map<std::string, FileItems> Files;
  for (const ComponentRef Which :
       From.Subject.components({Statement, Function, Branch})) {
    const Location &Where = From.Subject[Which].Where;
    if (Where.Line == 0 || From.Excluded.contains(Which))
      continue;
    FileItems &Items = Files[Where.File];
    (Which.Kind == Function ? Items.Functions : Items.Lines[Where.Line])
        .push_back(Which);
    if (Which.Kind == Branch)
      Items.Decisions[Where].push_back(Which);
  }
  for (auto &[Path, Items] : Files) {
    Items.Path = From.pathNow(Path);
    if (Items.Path.find_first_of("\r\n") != std::string::npos)
      Items.Path = printable(Items.Path);
  }
  return Files;
}

static void writeRecord(llvm::raw_ostream &OS, const Program &Subject,
                        const FileItems &Items, auto Covers) {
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
  for (const ComponentRef Which : Items.Functions)
    OS << "FN:" << Subject[Which].Where.Line << ',' << Subject[Which].Function
       << '\n';
  for (const ComponentRef Which : Items.Functions)
    OS << "FNDA:" << Count(Covers(Which)) << ',' << Subject[Which].Function
       << '\n';
  Totals("FN");
  unsigned Line = 0;
  unsigned OnLine = 0;
  for (const auto &[Where, Branches] : Items.Decisions) {
    OnLine = std::exchange(Line, Where.Line) == Where.Line ? OnLine + 1 : 0;
    // Each case of a switch has a place of its own.
    const Component &First = Subject[Branches.front()];
    const std::optional<unsigned> Switch =
        First.Detail.starts_with("case") || First.Detail == "default"
            ? First.needed(Statement)
            : std::nullopt;
    const bool IsMade = Switch ? Covers(ComponentRef{Statement, *Switch})
                               : llvm::any_of(Branches, Covers);
    for (const auto &[Number, Which] : llvm::enumerate(Branches)) {
      const char Taken = Count(Covers(Which));
      OS << "BRDA:" << Line << ',' << OnLine << ',' << Number << ','
         << (IsMade ? Taken : '-') << '\n';
    }
  }
  Totals("BR");
  for (const auto &[Number, Parts] : Items.Lines)
    OS << "DA:" << Number << ',' << Count(llvm::any_of(Parts, Covers)) << '\n';
  Totals("L");
  OS << "end_of_record\n";
}

/// lcov takes only letters, digits and `_`.
static std::string asWord(llvm::StringRef Name) {
  std::string Word = Name.str();
  std::ranges::replace_if(Word, std::not_fn(llvm::isAlnum), '_');
  return Word;
}

llvm::Error writeLcov(llvm::raw_ostream &OS, const Reported &From) {
  const std::map<std::string, FileItems> Files = itemsByFile(From);
  if (Files.empty())
    return badInput("an lcov file needs lines, and these results have none",
                    {"measure the program with 'fep record' or 'fep run'"});
  for (const std::string &Notice : From.notices())
    OS << "# " << Notice << '\n';
  const std::vector<std::string> Names = distinctNames(From.Run.Tests, asWord);
  bool IsFirst = true;
  for (const auto &[Index, T] : llvm::enumerate(From.Run.Tests)) {
    if (!From.Run.takesPart(Index))
      continue;
    const auto Covers = [&Past = From.Run.Histories[Index]](ComponentRef C) {
      return Past.Covered[C.Kind][C.Index];
    };
    if (Names[Index] != T.Name)
      OS << "# " << Names[Index] << " is the test " << printable(T.Name)
         << '\n';
    OS << "TN:" << Names[Index] << '\n';
    // The first test brings in the files that none executes.
    for (const FileItems &Items : llvm::make_second_range(Files))
      if (IsFirst || llvm::any_of(Items.Functions, Covers) ||
          llvm::any_of(Items.Lines, [&](const auto &Line) {
            return llvm::any_of(Line.second, Covers);
          }))
        writeRecord(OS, From.Subject, Items, Covers);
    IsFirst = false;
  }
  return llvm::Error::success();
}

} // namespace fep
