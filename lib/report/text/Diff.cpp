#include "report/text/Diff.h"

#include "model/Rendering.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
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

/// How many items \p Old and \p New both start with, and then both end with.
static std::pair<size_t, size_t> sharedEnds(const auto &Old, const auto &New) {
  const size_t Head = std::ranges::mismatch(Old, New).in1 - Old.begin();
  const size_t Tail = std::mismatch(Old.rbegin(), Old.rend() - Head,
                                    New.rbegin(), New.rend() - Head)
                          .first -
                      Old.rbegin();
  return {Head, Tail};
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
  const auto [Head, Tail] = sharedEnds(Old, New);
  return marked(' ', Old.take_front(Head)) +
         marked('-', Old.drop_front(Head).drop_back(Tail)) +
         marked('+', New.drop_front(Head).drop_back(Tail)) +
         marked(' ', Old.take_back(Tail));
}

/// The range of bytes in the lines of \p Edit and their context.
static std::pair<size_t, size_t> surroundings(StringRef Text,
                                              const TextEdit &Edit,
                                              size_t Context = ContextLines) {
  size_t Before = Edit.Offset;
  size_t End = Edit.Offset + Edit.Length;
  for (size_t Line = 0; Line <= Context; ++Line) {
    if (Before != StringRef::npos)
      Before = Text.take_front(Before).rfind('\n');
    End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
  }
  return {Before == StringRef::npos ? 0 : Before + 1, End};
}

/// The body of the hunk that \p Edits make of \p Text. A line between two edits
/// stays as context.
static std::string hunkBody(StringRef Text, ArrayRef<TextEdit> Edits) {
  std::string Body;
  for (size_t Begin = 0; !Edits.empty();) {
    std::vector<TextEdit> Near;
    size_t End = 0;
    // Changed lines that follow each other form one block. An edit that adds
    // lines may leave its own as it is.
    const auto Joins = [&](const TextEdit &Next) {
      return Near.empty() || Next.Offset < End ||
             (surroundings(Text, Next, 0).first == End &&
              !StringRef(Next.Text).contains('\n') &&
              !StringRef(Near.back().Text).contains('\n'));
    };
    for (; !Edits.empty() && Joins(Edits.front()); Edits = Edits.drop_front()) {
      End = surroundings(Text, Edits.front(), 0).second;
      Near.push_back(Edits.front());
      Near.back().Offset -= Begin;
    }
    const StringRef Old = Text.slice(Begin, Edits.empty() ? Text.size() : End);
    Body += hunkBody(splitLines(Old), splitLines(applyEdits(Old, Near)));
    Begin = End;
  }
  return Body;
}

/// A name as git spells it in a diff: quoted as in C, unless it is plain.
static std::string nameInDiff(const std::string &Path) {
  std::string Escaped;
  llvm::raw_string_ostream(Escaped).write_escaped(Path);
  return Escaped == Path && !StringRef(Path).contains(' ')
             ? Path
             : '"' + Escaped + '"';
}

std::string unifiedDiff(const SourceFile &File, ArrayRef<TextEdit> Edits) {
  const StringRef Text = File.Text;
  std::string Diff =
      fmt::format("--- {}\n+++ {}\n", nameInDiff("a/" + File.Path),
                  nameInDiff("b/" + File.Path));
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
                        Line + LinesAdded, New.size(),
                        hunkBody(Text.slice(Begin, End), InHunk));
    LinesAdded += std::ssize(New) - std::ssize(Old);
  }
  return Diff;
}

static std::string
namedPatch(const Program &Subject, const Mutant &M,
           llvm::function_ref<std::string(const std::string &)> NameOf) {
  const auto Named = [&](const std::string &Path) {
    SourceFile File = *Subject.file(Path);
    File.Path = NameOf(Path);
    return File;
  };
  if (M.Patches.empty())
    return unifiedDiff(Named(M.Where.File), M.Edits);
  std::string Patch;
  for (const SourceFile &Rendered : renderStandAlone(Subject, M)) {
    const SourceFile File = Named(Rendered.Path);
    const auto [Head, Tail] = sharedEnds(File.Text, Rendered.Text);
    const StringRef Old = StringRef(File.Text).drop_front(Head).drop_back(Tail);
    const StringRef New =
        StringRef(Rendered.Text).drop_front(Head).drop_back(Tail);
    Patch += unifiedDiff(File, TextEdit{static_cast<unsigned>(Head),
                                        static_cast<unsigned>(Old.size()),
                                        New.str()});
  }
  return Patch;
}

std::string patchOf(const Program &Subject, const Mutant &M) {
  return namedPatch(Subject, M, std::identity());
}

PlacedPatch patchOf(const Program &Subject, const Mutant &M,
                    const std::string &Project) {
  const std::filesystem::path Start = Project;
  std::filesystem::path Folder = Start;
  const auto NameOf = [&](const std::string &Path) {
    return (Start / Path)
        .lexically_normal()
        .lexically_relative(Folder)
        .string();
  };
  for (const SourceFile &File : renderStandAlone(Subject, M))
    while (NameOf(File.Path).starts_with("../"))
      Folder = Folder.parent_path();
  return {namedPatch(Subject, M, NameOf), Folder};
}

TextEdit joinEdits(StringRef Text, ArrayRef<TextEdit> Edits) {
  TextEdit Whole = {Edits.front().Offset, 0, ""};
  for (const TextEdit &Edit : Edits) {
    Whole.Text += Text.slice(Whole.Offset + Whole.Length, Edit.Offset);
    Whole.Text += Edit.Text;
    Whole.Length = Edit.Offset + Edit.Length - Whole.Offset;
  }
  return Whole;
}

ChangedLines changedLines(StringRef Text, ArrayRef<TextEdit> Edits) {
  if (Edits.empty())
    return {};
  TextEdit Whole = joinEdits(Text, Edits);
  const auto [Begin, End] = surroundings(Text, Whole, 0);
  Whole.Offset -= Begin;
  const std::string Edited = applyEdits(Text.slice(Begin, End), Whole);
  const std::vector<StringRef> Old = splitLines(Text.slice(Begin, End));
  const std::vector<StringRef> New = splitLines(Edited);
  const auto [Head, Tail] = sharedEnds(Old, New);
  ChangedLines Change = {
      static_cast<unsigned>(Text.take_front(Begin).count('\n') + 1 + Head),
      {},
      {}};
  for (const StringRef Line : ArrayRef(Old).drop_front(Head).drop_back(Tail))
    Change.Before.push_back(Line.str());
  // A deletion keeps the lines' numbers with blank ones, and an expansion hides
  // macros from itself with directives.
  const bool HasDirectives = StringRef(Whole.Text).contains("\n#line ");
  for (const StringRef Line : ArrayRef(New).drop_front(Head).drop_back(Tail))
    if (!Line.trim(" \t\r\n\\").empty() &&
        !(HasDirectives && Line.starts_with("#")))
      Change.After.push_back(Line.str());
  return Change;
}

} // namespace fep
