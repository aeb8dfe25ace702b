#include "change/Git.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

llvm::Expected<std::string> commitNamed(const std::string &Revision) {
  llvm::Expected<CommandResult> Answer =
      runCommand({"git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                  Revision + "^{commit}"});
  if (!Answer)
    return Answer.takeError();
  const llvm::StringRef Said = llvm::StringRef(Answer->Messages).trim();
  if (Answer->Succeeded)
    return Said.substr(Said.rfind('\n') + 1).str();
  if (Answer->Status == 1)
    return badInput("git knows no commit '" + printable(Revision) + "'",
                    {"give --diff a branch, a tag or a commit, such as HEAD~1",
                     "a shallow clone may need 'git fetch --unshallow'"});
  return badInput("--diff needs a git checkout",
                  {"git says: " + printable(Said.split('\n').first),
                   "run fep in the project's folder"});
}

static llvm::Error cannotCompare(const std::string &Folder,
                                 const std::string &Commit) {
  if (Folder == ".")
    return badInput("git cannot compare this folder with " + Commit,
                    {"see why with: git diff --stat " + Commit});
  return badInput("git cannot compare the submodule '" + printable(Folder) +
                      "' with " + Commit,
                  {"fetch that commit with: git -C " +
                   printable(shellWord(Folder)) + " fetch origin " + Commit});
}

namespace {

/// The checkout or one of its submodules, with the commit to compare it with.
struct Repository {
  std::string Folder, Commit;
  /// An index to use in the place of the user's, or "".
  std::string Index = {};

  /// git's warnings are dropped, since they would mix with its answer.
  llvm::Expected<CommandResult> ask(std::vector<std::string> Words) const {
    Words.insert(Words.begin(),
                 {"sh", "-c", "git \"$@\" 2>/dev/null", "sh", "-C", Folder});
    if (!Index.empty())
      Words.insert(Words.begin(), {"env", "GIT_INDEX_FILE=" + Index});
    return runCommand(Words);
  }
  /// The paths that `git ls-files` lists, from the repository's folder.
  llvm::Expected<std::vector<std::string>>
  list(std::vector<std::string> Options) const {
    Options.insert(Options.begin(), {"ls-files", "-z"});
    llvm::Expected<CommandResult> Listed = ask(std::move(Options));
    if (!Listed)
      return Listed.takeError();
    if (!Listed->Succeeded)
      return badInput("git cannot list the files of '" + printable(Folder) +
                          "'",
                      {"see why with: git -C " + printable(shellWord(Folder)) +
                       " ls-files"});
    llvm::SmallVector<llvm::StringRef> Entries;
    llvm::StringRef(Listed->Messages)
        .split(Entries, '\0', -1, /*KeepEmpty=*/false);
    return std::vector<std::string>(Entries.begin(), Entries.end());
  }
  /// The output of a git command, or "" if it fails.
  std::string answer(std::vector<std::string> Words) const {
    const auto Result = llvm::expectedToOptional(ask(std::move(Words)));
    return Result && Result->Succeeded
               ? llvm::StringRef(Result->Messages).rtrim('\n').str()
               : "";
  }
  /// The submodule at \p Path, with the commit that it had in `Commit`. A new
  /// submodule is compared with the empty tree.
  Repository submodule(const fs::path &Path) const {
    Repository Inner = {
        Path,
        answer({"rev-parse", "--verify", "--quiet",
                Commit + ":./" + Path.lexically_proximate(Folder).native()})};
    if (Inner.Commit.empty())
      Inner.Commit = Inner.answer({"hash-object", "-t", "tree", "/dev/null"});
    return Inner;
  }
};

} // namespace

/// The start of a submodule's entry in `git ls-files --stage`.
static constexpr llvm::StringLiteral SubmoduleMode = "160000 ";

static bool isSubmodule(const fs::path &Path) {
  return Path.filename() != ".." && fs::exists(Path / ".git");
}

/// The repository that has the file \p Path, and the file's path from there.
static std::pair<Repository, std::string> holderOf(const std::string &Commit,
                                                   const fs::path &Path) {
  Repository Holder = {".", Commit};
  fs::path Folder;
  for (const fs::path &Step : Path.parent_path())
    if (isSubmodule(Folder /= Step))
      Holder = Holder.submodule(Folder);
  return {Holder, Path.lexically_proximate(Holder.Folder)};
}

static llvm::Error addChanged(const Repository &Then,
                              std::set<std::string> &Paths) {
  const std::string Top = Then.answer({"rev-parse", "--show-toplevel"});
  llvm::Expected<CommandResult> Listed =
      Then.ask({"diff", "--name-only", "--no-renames", "--no-relative",
                "--ignore-submodules=none", "-z", "--end-of-options",
                Then.Commit, "--"});
  if (!Listed)
    return Listed.takeError();
  if (Top.empty() || !Listed->Succeeded)
    return cannotCompare(Then.Folder, Then.Commit);
  for (const llvm::StringRef Name : llvm::split(Listed->Messages, '\0')) {
    const fs::path Path =
        (fs::path(Top) / Name.str()).lexically_relative(currentFolder());
    if (Name.empty())
      continue;
    if (!isSubmodule(Path))
      Paths.insert(Path);
    else if (llvm::Error Problem = addChanged(Then.submodule(Path), Paths))
      return Problem;
  }
  return llvm::Error::success();
}

llvm::Expected<std::set<std::string>> changedSince(const std::string &Commit) {
  std::set<std::string> Paths;
  if (llvm::Error Problem = addChanged({".", Commit}, Paths))
    return Problem;
  return Paths;
}

static llvm::Error addUntracked(const Repository &In,
                                std::set<std::string> &Paths) {
  const auto PathOf = [&](llvm::StringRef Name) {
    return (fs::path(In.Folder) / Name.rtrim('/').str()).lexically_normal();
  };
  std::vector<std::string> Others, Tracked;
  if (llvm::Error Problem =
          In.list({"--others", "--exclude-standard"}).moveInto(Others))
    return Problem;
  if (llvm::Error Problem = In.list({"--stage"}).moveInto(Tracked))
    return Problem;
  for (const llvm::StringRef Name : Others)
    Paths.insert(PathOf(Name));

  for (const llvm::StringRef Entry : Tracked)
    if (const fs::path Path = PathOf(Entry.split('\t').second);
        Entry.starts_with(SubmoduleMode) && isSubmodule(Path))
      if (llvm::Error Problem = addUntracked({Path, ""}, Paths))
        return Problem;
  return llvm::Error::success();
}

llvm::Expected<std::set<std::string>> untrackedFiles() {
  std::set<std::string> Paths;
  if (llvm::Error Problem = addUntracked({".", ""}, Paths))
    return Problem;
  return Paths;
}

std::vector<std::string> ignoredFiles(const std::string &Folder) {
  if (!fs::exists(Folder + "/.git"))
    return {};
  return llvm::expectedToOptional(
             Repository{Folder, ""}.list(
                 {"--others", "--ignored", "--exclude-standard"}))
      .value_or(std::vector<std::string>());
}

std::string headCommit(const std::string &Folder) {
  return Repository{Folder, ""}.answer(
      {"rev-parse", "--verify", "--quiet", "HEAD"});
}

bool hasEdits(const std::string &Folder) {
  const auto Result = llvm::expectedToOptional(
      Repository{Folder, ""}.ask({"diff", "--quiet", "--no-ext-diff",
                                  "--ignore-submodules=untracked", "HEAD"}));
  return !Result || !Result->Succeeded;
}

static llvm::Error copyTree(Repository Then, const std::string &Into) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Then.Index = Scratch->path("index");
  for (const std::vector<std::string> &Words :
       {std::vector<std::string>{"read-tree", "--no-sparse-checkout",
                                 Then.Commit},
        {"checkout-index", "--all", "--force", "--prefix=" + Into + "/"}}) {
    llvm::Expected<CommandResult> Result = Then.ask(Words);
    if (!Result)
      return Result.takeError();
    if (!Result->Succeeded)
      return cannotCompare(Then.Folder, Then.Commit);
  }
  llvm::Expected<std::vector<std::string>> Entries = Then.list({"--stage"});
  if (!Entries)
    return Entries.takeError();
  for (const llvm::StringRef Entry : *Entries)
    if (const std::string Name = Entry.split('\t').second.str();
        Entry.starts_with(SubmoduleMode) &&
        isSubmodule(Then.Folder + "/" + Name))
      if (llvm::Error Problem = copyTree(
              Then.submodule(Then.Folder + "/" + Name), Into + "/" + Name))
        return Problem;
  return llvm::Error::success();
}

llvm::Expected<std::string> copyCommit(const std::string &Commit,
                                       const std::string &Into) {
  const std::string Top =
      Repository{".", Commit}.answer({"rev-parse", "--show-toplevel"});
  if (Top.empty())
    return cannotCompare(".", Commit);
  if (llvm::Error Problem = copyTree({Top, Commit}, Into))
    return Problem;
  return realPath(Top);
}

llvm::Expected<std::string> textAt(const std::string &Commit,
                                   const std::string &Path) {
  const auto [Holder, Own] = holderOf(Commit, Path);
  llvm::Expected<CommandResult> Then =
      Holder.ask({"cat-file", "blob", Holder.Commit + ":./" + Own});
  if (!Then)
    return Then.takeError();
  return std::move(Then->Messages);
}

/// Parses one side of a hunk's header, such as `3,2` for two lines from line 3.
/// A count of one is left out, as in `4`.
static LineRange rangeOf(llvm::StringRef Side) {
  const auto [First, Length] = Side.split(',');
  unsigned From = 0, Count = 1;
  llvm::to_integer(First, From, 10);
  if (!Length.empty())
    llvm::to_integer(Length, Count, 10);
  return Count == 0 ? LineRange{From + 1, From}
                    : LineRange{From, From + Count - 1};
}

llvm::Expected<std::vector<Hunk>> hunksOf(const std::string &Commit,
                                          const std::string &Path) {
  const auto [Holder, Own] = holderOf(Commit, Path);
  llvm::Expected<CommandResult> Patch = Holder.ask(
      {"--literal-pathspecs", "diff", "--unified=0", "--inter-hunk-context=0",
       "--no-color", "--no-ext-diff", "--no-textconv", "--text",
       "--ignore-cr-at-eol", "--end-of-options", Holder.Commit, "--", Own});
  if (!Patch)
    return Patch.takeError();
  if (!Patch->Succeeded)
    return cannotCompare(Holder.Folder, Holder.Commit);
  std::vector<Hunk> Hunks;
  for (const llvm::StringRef Line : llvm::split(Patch->Messages, '\n'))
    if (Line.starts_with("@@ -"))
      Hunks.push_back({rangeOf(Line.split('-').second.split(' ').first),
                       rangeOf(Line.split('+').second.split(' ').first)});
  return Hunks;
}

} // namespace fep
