#include "model/Rendering.h"

#include "model/Language.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {
namespace {

constexpr llvm::StringRef ByteOrderMark = "\xEF\xBB\xBF";
constexpr const char *Silence =
    "#pragma clang diagnostic ignored \"-Weverything\"\n";
/// The `_Pragma` form needs no line of its own, so lines keep their numbers.
constexpr const char *SilenceInLine =
    R"(_Pragma("clang diagnostic ignored \"-Weverything\"") )";

/// A file's new text, and the directives that must come before it.
struct Draft {
  std::string Prelude;
  std::string Text;
};

using PatchesByFile = std::map<std::string, std::vector<FilePatch>>;

PatchesByFile patchesOf(const Mutant &M) {
  if (M.Patches.empty())
    return {{M.Where.File, {{M.Where.File, 0, 0, M.Edits}}}};
  PatchesByFile All;
  for (const FilePatch &P : M.Patches)
    All[P.File].push_back(P);
  return All;
}

llvm::StringRef withoutMark(llvm::StringRef Text) {
  Text.consume_front(ByteOrderMark);
  return Text;
}

std::string finished(const Draft &File) {
  if (File.Prelude.empty())
    return File.Text;
  return File.Prelude + "#line 1\n" + withoutMark(File.Text).str();
}

Draft editedInPlace(const SourceFile &File, llvm::ArrayRef<TextEdit> Edits) {
  if (isGrammar(File.Path))
    return {{}, applyEdits(File.Text, Edits)};
  if (!File.FirstToken ||
      (!Edits.empty() && Edits.front().Offset < *File.FirstToken))
    return {Silence, applyEdits(File.Text, Edits)};
  std::vector<TextEdit> All = {{*File.FirstToken, 0, SilenceInLine}};
  llvm::append_range(All, Edits);
  return {{}, applyEdits(File.Text, All)};
}

/// Returns directives that define the macro \p Counter as the number of times
/// that the file has been entered, or as 0 once that exceeds \p Most.
std::string countInclusions(const std::string &Counter, unsigned Most) {
  std::string Text = fmt::format("#ifndef {0}\n#define {0} 1\n", Counter);
  for (unsigned Count = 1; Count <= Most; ++Count)
    Text += fmt::format("#elif {0} == {1}\n#undef {0}\n#define {0} {2}\n",
                        Counter, Count, Count == Most ? 0 : Count + 1);
  return Text + "#endif\n";
}

/// Drafts a file that holds one version of its text for each distinct patch.
/// \p Number tells this file from the mutant's other files. \p IsShared says
/// that several compilations read the file.
Draft withVersions(const SourceFile &File, llvm::ArrayRef<FilePatch> Patches,
                   size_t Number, bool IsShared) {
  const std::string Counter = fmt::format("__fep_inclusion_{}", Number);
  // Each version's edits, and the `#if` condition that selects it.
  std::vector<std::pair<llvm::ArrayRef<TextEdit>, std::string>> Versions;
  unsigned Most = 0;
  for (const FilePatch &P : Patches) {
    Most = std::max(Most, P.Inclusion);
    std::string Condition = fmt::format("{} == {}", Counter, P.Inclusion);
    if (IsShared)
      Condition = fmt::format("(__fep_compilation == {} && {})",
                              P.Compilation + 1, Condition);
    const auto Same = llvm::find_if(Versions, [&](const auto &Version) {
      return Version.first.equals(P.Edits);
    });
    if (Same == Versions.end())
      Versions.emplace_back(P.Edits, Condition);
    else
      Same->second += " || " + Condition;
  }

  std::string Text = countInclusions(Counter, Most);
  // A file's last line may be unended, or be continued by a backslash.
  const auto Add = [&](const std::string &Directive, llvm::StringRef Version) {
    Text += Directive + "\n#line 1\n" + withoutMark(Version).str() + "\n\n";
  };
  for (const auto &[Index, Version] : llvm::enumerate(Versions))
    Add((Index == 0 ? "#if " : "#elif ") + Version.second,
        applyEdits(File.Text, Version.first));
  Add("#else", File.Text);
  return {Silence, Text + "#endif\n"};
}

Draft draft(const SourceFile &File, llvm::ArrayRef<FilePatch> Patches,
            size_t Number, bool IsShared) {
  return Patches.front().Inclusion == 0
             ? editedInPlace(File, Patches.front().Edits)
             : withVersions(File, Patches, Number, IsShared);
}

/// The macros that the flags of \p Command define: their values by name.
std::map<std::string, std::string> definitionsOf(const Compilation &Command) {
  std::map<std::string, std::string> Values;
  for (auto Flag = Command.Flags.begin(); Flag != Command.Flags.end(); ++Flag) {
    llvm::StringRef Text = *Flag;
    const bool Defines = Text.consume_front("-D");
    if (!Defines && !Text.consume_front("-U"))
      continue;
    if (Text.empty() && Flag + 1 != Command.Flags.end())
      Text = *++Flag;
    const std::string Name = Text.substr(0, Text.find_first_of("=(")).str();
    if (Defines)
      Values[Name] = Text.contains('=') ? Text.split('=').second.str() : "1";
    else
      Values.erase(Name);
  }
  return Values;
}

/// Returns directives for a main file that define `__fep_compilation` as this
/// compilation's number. Several compilations of one file can be told apart
/// only by the macros that their flags define.
std::string announce(const Program &Subject, unsigned Index) {
  const Compilation &Command = Subject.Compilations[Index];
  const auto Own = definitionsOf(Command);
  std::set<std::string> Terms;
  for (const Compilation &Other : Subject.Compilations) {
    if (Other.File != Command.File)
      continue;
    auto Theirs = definitionsOf(Other);
    for (const auto &[Name, Value] : Own) {
      const auto Their = Theirs.extract(Name);
      if (Their && Their.mapped() == Value)
        continue;
      const auto IsNumber = [](llvm::StringRef Text) {
        int64_t Number = 0;
        return llvm::to_integer(Text, Number);
      };
      Terms.insert(Their && IsNumber(Value) && IsNumber(Their.mapped())
                       ? fmt::format("{} == {}", Name, Value)
                       : "defined " + Name);
    }
    for (const auto &Definition : Theirs)
      Terms.insert("!defined " + Definition.first);
  }
  Terms.insert("!defined __fep_compilation");
  return fmt::format("#if {}\n#define __fep_compilation {}\n#endif\n",
                     llvm::join(Terms, " && "), Index + 1);
}

bool makesWarningsErrors(const Compilation &Command) {
  return llvm::any_of(Command.Flags, [](llvm::StringRef Flag) {
    return Flag.starts_with("-Werror");
  });
}

class BuildRenderer {
public:
  BuildRenderer(const Program &Subject, const Mutant &M)
      : Subject(Subject), Patches(patchesOf(M)) {
    for (const auto &[Path, OfFile] : Patches)
      Drafts.emplace(Path, draft(*Subject.file(Path), OfFile, Drafts.size(),
                                 isShared(Path)));
    for (unsigned Index = 0; Index < Subject.Compilations.size(); ++Index)
      addPrelude(Index);
  }

  std::map<std::string, Draft> Drafts;

private:
  bool isShared(llvm::StringRef Path) const {
    return llvm::count_if(Subject.Compilations, [&](const Compilation &C) {
             return C.reads(Path);
           }) > 1;
  }

  void addPrelude(unsigned Index) {
    const Compilation &Command = Subject.Compilations[Index];
    bool Announces = false;
    bool Silences = false;
    for (const auto &[Path, OfFile] : Patches) {
      const auto IsOwn = [&](const FilePatch &P) {
        return P.Inclusion != 0 && P.Compilation == Index;
      };
      const bool HasOwn = llvm::any_of(OfFile, IsOwn);
      Announces |= HasOwn && isShared(Path);
      Silences |= Subject.file(Path)->FollowsDeclarations &&
                  (HasOwn || OfFile.front().Inclusion == 0) &&
                  Command.reads(Path) && makesWarningsErrors(Command);
    }
    if (!Announces && !Silences)
      return;
    Draft &Main = Drafts
                      .try_emplace(Command.File,
                                   Draft{{}, Subject.file(Command.File)->Text})
                      .first->second;
    if (Main.Prelude.empty())
      Main.Prelude = Silence;
    if (Announces)
      Main.Prelude += announce(Subject, Index);
  }

  const Program &Subject;
  PatchesByFile Patches;
};

} // namespace

std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M) {
  const BuildRenderer Renderer(Subject, M);
  std::vector<SourceFile> Files;
  for (const auto &[Path, File] : Renderer.Drafts)
    Files.insert(Path == M.Where.File ? Files.begin() : Files.end(),
                 {Path, finished(File)});
  return Files;
}

std::vector<SourceFile> renderStandAlone(const Program &Subject,
                                         const Mutant &M,
                                         unsigned Compilation) {
  std::vector<SourceFile> Files;
  for (auto &[Path, Patches] : patchesOf(M)) {
    llvm::erase_if(Patches, [&](const FilePatch &P) {
      return P.Inclusion != 0 && P.Compilation != Compilation;
    });
    if (!Patches.empty() && Subject.Compilations[Compilation].reads(Path))
      Files.push_back({Path, finished(draft(*Subject.file(Path), Patches,
                                            Files.size(), false))});
  }
  return Files;
}

} // namespace fep
