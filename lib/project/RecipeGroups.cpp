#include "project/RecipeGroups.h"

#include "project/CommandText.h"
#include "support/Text.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;

std::string withoutMatches(const llvm::Regex &Pattern, std::string Text) {
  while (Pattern.match(Text))
    Text = Pattern.sub(" ", Text);
  return Text;
}

/// The command of \p Line, less what leads to none of the tests' files: search
/// paths, and the ends of continued lines.
std::string plainCommand(const ShellCall &Line) {
  static const llvm::Regex Noise("[A-Z_]*PATH=[^[:space:];]*|\\\\\n");
  return llvm::StringRef(withoutMatches(Noise, Line.Arguments.back()))
      .trim()
      .str();
}

/// What a line is known to do with files, and what it may do.
struct LineUse {
  LineUse(const ShellCall &Line, const std::string &Root)
      : Line(&Line), Command(plainCommand(Line)),
        Text(Command, Line.Folder, Root),
        Changed(Line.Wrote.begin(), Line.Wrote.end()) {
    // The last status is no pattern, and names no file.
    const std::string Scripts =
        llvm::join(llvm::split(Text.Scripts, "$?"), " ");
    ReadsAny = Scripts.find_first_of("*?`$") != std::string::npos ||
               Command.find_first_of("[{") != std::string::npos ||
               mentions(Scripts, "find") || mentions(Scripts, "ls");
    const bool Removes = !ReadsAny && onlyRuns(Command, {"rm"});
    for (const llvm::StringRef Word : wordsOfCommand(Command)) {
      std::error_code Absent;
      ReadsAny |= fs::is_directory(fs::path(Line.Folder) / Word.str(), Absent);
      if (Removes && Word != "rm" && !Word.starts_with("-"))
        Changed.insert(fs::path(Word.str()).filename());
    }
    Changed.erase("");
    WritesUnknown = Line.ChangedFolder && Changed.empty();
  }

  /// A program may add the suffix itself, so the name's stem counts too.
  bool names(const std::string &File) const {
    return Text.names(File) ||
           mentions(Command, fs::path(File).stem().native());
  }

  bool sharesFileWith(const LineUse &Writer) const {
    return llvm::any_of(Writer.Changed, [&](const std::string &File) {
      return Changed.contains(File) || names(File);
    });
  }

  /// The folder may be one that the recipe made, and that is gone by now.
  bool namesFolderOf(const LineUse &Earlier) const {
    return llvm::any_of(wordsOfCommand(Command), [&](llvm::StringRef Word) {
      return llvm::StringRef(Earlier.Command)
          .contains(Word.rtrim('/').str() + "/");
    });
  }

  bool mayDependOn(const LineUse &Earlier) const {
    return Earlier.WritesUnknown ||
           (!Earlier.Changed.empty() && (ReadsAny || namesFolderOf(Earlier))) ||
           (Text.NamesScratchPlace && Earlier.Text.NamesScratchPlace) ||
           (Line->IsExcused && !Line->WasStopped && Earlier.Line->WasStopped) ||
           sharesFileWith(Earlier) || Earlier.sharesFileWith(*this);
  }

  bool onlyPrints() const {
    return !Line->RanProgram && Changed.empty() &&
           ((Command.starts_with("#") && !llvm::is_contained(Command, '\n')) ||
            onlyRuns(Command, {":", "cat", "echo", "printf", "true"}));
  }

  bool onlyTidies() const {
    return onlyRuns(Command, {"rm"}) &&
           (Command.starts_with("rm -f ") || Command.starts_with("rm -rf "));
  }

  const ShellCall *Line;
  std::string Command;
  CommandText Text;
  /// The names of the files that it wrote or removed.
  std::set<std::string> Changed;
  /// It may read files that it does not name.
  bool ReadsAny = false;
  /// It changed something that any later line may notice.
  bool WritesUnknown = false;
};

/// Whether the effects of \p Line may outlast it, or are not recorded.
bool defiesSplitting(const ShellCall *Line) {
  static const llvm::Regex Background("[^&<>|]&([^&>]|$)");
  return (Line->builds() && !Line->RanProgram) ||
         Background.match(Line->Arguments.back());
}

llvm::IntEqClasses linkLines(llvm::MutableArrayRef<LineUse> Uses) {
  llvm::IntEqClasses Links(Uses.size());
  for (auto [Index, Use] : llvm::enumerate(Uses)) {
    // If a program makes up a file's name, the next may make up the same.
    for (const std::string &File : Use.Changed)
      Use.WritesUnknown |=
          llvm::none_of(Uses.drop_front(Index), [&](const LineUse &Each) {
            return mentions(Each.Command, File);
          });
    for (const auto [Before, Earlier] : llvm::enumerate(Uses.take_front(Index)))
      if (Use.mayDependOn(Earlier))
        Links.join(Before, Index);
  }
  Links.compress();
  return Links;
}

} // namespace

std::vector<RecipeLines>
groupLines(const RecipeLines &Recipe, const std::string &Root,
           llvm::function_ref<bool(const ShellCall *)> IsIgnored) {
  if (llvm::count_if(Recipe, std::mem_fn(&ShellCall::RanProgram)) < 2 ||
      llvm::any_of(Recipe, defiesSplitting))
    return {};
  RecipeLines Preamble;
  std::vector<LineUse> Uses;
  for (const ShellCall *Line : Recipe)
    if (LineUse Use(*Line, Root); Line->RanProgram || !Uses.empty())
      Uses.push_back(std::move(Use));
    else if (!Use.onlyPrints())
      Preamble.push_back(Line);
  while (!Uses.back().Line->RanProgram && Uses.back().onlyTidies())
    Uses.pop_back();

  const llvm::IntEqClasses Links = linkLines(Uses);
  std::vector<std::vector<const LineUse *>> Classes(Links.getNumClasses());
  for (const auto [Index, Use] : llvm::enumerate(Uses))
    Classes[Links[Index]].push_back(&Use);
  std::vector<RecipeLines> Groups;
  for (const std::vector<const LineUse *> &Class : Classes) {
    if (llvm::all_of(Class, std::mem_fn(&LineUse::onlyPrints)))
      continue;
    RecipeLines Own;
    for (const LineUse *Use : Class)
      Own.push_back(Use->Line);
    // Lines with no program prepare or check something, and no file shows what.
    // Lines that are all ignored have no result of their own.
    if (llvm::none_of(Own, std::mem_fn(&ShellCall::RanProgram)) ||
        llvm::all_of(Own, IsIgnored))
      return {};
    llvm::append_range(Groups.emplace_back(Preamble), Own);
  }
  return Groups.size() > 1 ? Groups : std::vector<RecipeLines>();
}

std::string titleOf(const RecipeLines &Group, const std::string &Sources) {
  constexpr size_t MostColumns = 80;
  const std::string Command =
      plainCommand(**llvm::find_if(Group, std::mem_fn(&ShellCall::RanProgram)));
  static const llvm::Regex OurShell("[^ ]*/bin/trace/sh ");
  const std::string Relative =
      llvm::join(llvm::split(OurShell.sub("sh ", Command), Sources + "/"), "");
  // A comma would end the name in --skip-tests.
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Relative, Words, " \t\n,");
  return clipped(llvm::join(Words, " "), MostColumns);
}

} // namespace fep
