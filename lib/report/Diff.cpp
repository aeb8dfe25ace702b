#include "report/Diff.h"

#include <fmt/core.h>

namespace fep {

using llvm::ArrayRef;
using llvm::StringRef;

static constexpr size_t ContextLines = 2;

/// Each line keeps its end.
static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

static std::string marked(char Mark, ArrayRef<StringRef> Lines) {
  std::string Text;
  for (const StringRef Line : Lines) {
    Text += Mark + Line.str();
    if (!Line.ends_with("\n"))
      Text += "\n\\ No newline at end of file\n";
  }
  return Text;
}

/// The lines that both start with and end with are the context.
static std::string hunkBody(ArrayRef<StringRef> Old, ArrayRef<StringRef> New) {
  const size_t Head =
      std::mismatch(Old.begin(), Old.end(), New.begin(), New.end()).first -
      Old.begin();
  const size_t Tail = std::mismatch(Old.rbegin(), Old.rend() - Head,
                                    New.rbegin(), New.rend() - Head)
                          .first -
                      Old.rbegin();
  return marked(' ', Old.take_front(Head)) +
         marked('-', Old.drop_front(Head).drop_back(Tail)) +
         marked('+', New.drop_front(Head).drop_back(Tail)) +
         marked(' ', Old.take_back(Tail));
}

/// The range of bytes in the lines of \p Edit and their context.
static std::pair<size_t, size_t> surroundings(StringRef Text,
                                              const TextEdit &Edit) {
  size_t Before = Edit.Offset;
  size_t End = Edit.Offset + Edit.Length;
  for (size_t Line = 0; Line <= ContextLines; ++Line) {
    if (Before != StringRef::npos)
      Before = Text.take_front(Before).rfind('\n');
    End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
  }
  return {Before == StringRef::npos ? 0 : Before + 1, End};
}

std::string unifiedDiff(const SourceFile &File, ArrayRef<TextEdit> Edits) {
  const StringRef Text = File.Text;
  std::string Diff = fmt::format("--- a/{0}\n+++ b/{0}\n", File.Path);
  int64_t LinesAdded = 0;
  while (!Edits.empty()) {
    auto [Begin, End] = surroundings(Text, Edits.front());
    std::vector<TextEdit> InHunk;
    for (; !Edits.empty() && surroundings(Text, Edits.front()).first <= End;
         Edits = Edits.drop_front()) {
      End = surroundings(Text, Edits.front()).second;
      InHunk.push_back(Edits.front());
      InHunk.back().Offset -= Begin;
    }
    const std::string Edited = applyEdits(Text.slice(Begin, End), InHunk);
    const std::vector<StringRef> Old = splitLines(Text.slice(Begin, End));
    const std::vector<StringRef> New = splitLines(Edited);
    const auto Line =
        static_cast<int64_t>(Text.take_front(Begin).count('\n') + 1);
    Diff += fmt::format("@@ -{},{} +{},{} @@\n{}", Line, Old.size(),
                        Line + LinesAdded, New.size(), hunkBody(Old, New));
    LinesAdded += std::ssize(New) - std::ssize(Old);
  }
  return Diff;
}

} // namespace fep
