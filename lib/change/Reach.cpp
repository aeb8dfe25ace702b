#include "change/Reach.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace fep {

/// For each line with code, the directives that decide whether it is compiled.
static std::map<unsigned, std::string> conditionsOf(const std::string &Text) {
  std::map<unsigned, std::string> ByLine;
  std::vector<std::string> Open;
  for (const auto &[Word, Line] : lexPieces(Text))
    if (Word.starts_with("#if"))
      Open.push_back(Word);
    else if (Word.starts_with("#el") && !Open.empty())
      Open.back() += Word;
    else if (Word.starts_with("#endif") && !Open.empty())
      Open.pop_back();
    else if (!ByLine.contains(Line))
      ByLine[Line] = llvm::join(Open, "\n");
  return ByLine;
}

std::vector<LineRange> switchedLines(const std::string &Before,
                                     const std::string &After,
                                     llvm::ArrayRef<Hunk> Hunks) {
  const std::map<unsigned, std::string> Old = conditionsOf(Before);
  std::vector<LineRange> Switched;
  // Where the last hunk before the current line ends, in each text.
  unsigned OldEnd = 0, NewEnd = 0;
  for (const auto &[Line, Conditions] : conditionsOf(After)) {
    for (; !Hunks.empty() && Hunks.front().New.First <= Line;
         Hunks = Hunks.drop_front()) {
      OldEnd = Hunks.front().Old.Last;
      NewEnd = Hunks.front().New.Last;
    }
    if (const auto Then = Old.find(Line - NewEnd + OldEnd);
        Line > NewEnd && (Then == Old.end() || Then->second != Conditions))
      Switched.push_back({Line, Line});
  }
  return Switched;
}

unsigned lastLineOfCodeAt(llvm::ArrayRef<Piece> File, unsigned Line) {
  const auto *Each = std::ranges::lower_bound(File, Line, {}, &Piece::Line);
  unsigned Last = Line;
  int Depth = 0;
  bool IsHead = false, IsInitializer = false, HasEnded = false;
  for (; Each != File.end() && !(HasEnded && Each->Line > Line); ++Each) {
    const llvm::StringRef Word = Each->Text;
    Last = Each->Line;
    IsHead |= llvm::is_contained({"if", "while", "for", "switch"}, Word);
    IsInitializer |= Depth == 0 && Word == "=";
    Depth += (Word == "(" || (IsInitializer && Word == "{")) -
             (Word == ")" || (IsInitializer && Word == "}"));
    HasEnded =
        Depth <= 0 && (Word == ";" || (IsHead && Word == ")") ||
                       (!IsInitializer && (Word == "{" || Word == "}")) ||
                       Word.starts_with("#"));
    if (HasEnded) {
      Depth = 0;
      IsHead = IsInitializer = false;
    }
  }
  return Last;
}

} // namespace fep
