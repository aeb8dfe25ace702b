#include "report/text/UnreachedCode.h"

#include "report/text/Diagnostics.h"
#include "support/Text.h"
#include "support/Words.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <set>

namespace fep {

void printUnreachedCode(llvm::raw_ostream &OS, const Finding &Found,
                        const ReportData &From) {
  constexpr unsigned MostLines = 60, MostColumns = 160, LinesAfter = 2;
  if (!Found.Barrier)
    return;
  const Location &Start = From.Subject[*Found.Barrier].Where;
  const SourceFile *File = From.Subject.file(Start.File);
  std::set<unsigned> Unreached;
  for (const Finding &Other : From.Findings)
    if (const Location &Where =
            From.Subject.statements()[Other.Statement].Where;
        Other.Barrier == Found.Barrier && Where.File == Start.File)
      Unreached.insert(Where.Line);
  if (!File || Unreached.empty())
    return;
  llvm::SmallVector<llvm::StringRef> Lines;
  llvm::StringRef(File->Text).rtrim().split(Lines, '\n');
  const unsigned First = std::max(std::min(Start.Line, *Unreached.begin()), 1U);
  const unsigned End =
      std::min<unsigned>(*Unreached.rbegin() + LinesAfter, Lines.size());
  const unsigned Last = std::min(End, First + MostLines - 1);
  OS << '\n';
  printHeading(OS, "The code that no test executes, marked with !");
  for (unsigned Line = First; Line <= Last; ++Line) {
    llvm::SmallVector<llvm::StringRef> Pieces;
    Lines[Line - 1].rtrim().split(Pieces, '\t');
    const std::string Shown =
        fmt::format("  {:>6} {} {}", Line, Unreached.contains(Line) ? '!' : '|',
                    clipped(printable(llvm::join(Pieces, "  ")), MostColumns));
    OS << llvm::StringRef(Shown).rtrim() << '\n';
  }
  if (Last < End)
    OS << fmt::format("  and {}\n", counted(End - Last, "more line"));
}

std::vector<std::string> usesOf(llvm::StringRef Function,
                                const Program &Subject) {
  std::vector<std::string> Ids;
  for (const Component &Statement : Subject.statements()) {
    bool Uses = false;
    forEachWord(Statement.Text,
                [&](llvm::StringRef Word) { Uses |= Word == Function; });
    if (Uses && Statement.Function != Function)
      Ids.push_back(Statement.Id);
  }
  return Ids;
}

} // namespace fep
