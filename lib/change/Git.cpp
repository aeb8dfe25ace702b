#include "change/Git.h"

#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

/// git's warnings would mix with its answer.
static llvm::Expected<CommandResult> askGit(std::vector<std::string> Words) {
  Words.insert(Words.begin(), {"sh", "-c", "git \"$@\" 2>/dev/null", "sh"});
  return runCommand(Words);
}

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

static llvm::Error cannotCompare(const std::string &Commit) {
  return badInput("git cannot compare this folder with " + Commit,
                  {"see why with: git diff --stat " + Commit});
}

llvm::Expected<std::set<std::string>> changedSince(const std::string &Commit) {
  llvm::Expected<CommandResult> Top = askGit({"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  llvm::Expected<CommandResult> Listed =
      askGit({"diff", "--name-only", "--no-renames", "--no-relative", "-z",
              "--end-of-options", Commit, "--"});
  if (!Listed)
    return Listed.takeError();
  if (!Top->Succeeded || !Listed->Succeeded)
    return cannotCompare(Commit);
  Top->Messages.pop_back();
  std::set<std::string> Paths;
  for (const llvm::StringRef Name : llvm::split(Listed->Messages, '\0'))
    if (!Name.empty())
      Paths.insert((fs::path(Top->Messages) / Name.str())
                       .lexically_relative(currentFolder()));
  return Paths;
}

llvm::Expected<std::set<std::string>> untrackedFiles() {
  llvm::Expected<CommandResult> Listed =
      askGit({"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Listed)
    return Listed.takeError();
  std::set<std::string> Paths;
  for (const llvm::StringRef Name : llvm::split(Listed->Messages, '\0'))
    if (!Name.empty())
      Paths.emplace(Name);
  return Paths;
}

llvm::Expected<std::string> textAt(const std::string &Commit,
                                   const std::string &Path) {
  llvm::Expected<CommandResult> Then =
      askGit({"cat-file", "blob", Commit + ":./" + Path});
  if (!Then)
    return Then.takeError();
  return std::move(Then->Messages);
}

llvm::Expected<std::vector<LineRange>> changedLines(const std::string &Commit,
                                                    const std::string &Path) {
  llvm::Expected<CommandResult> Patch = askGit(
      {"--literal-pathspecs", "diff", "--unified=0", "--inter-hunk-context=0",
       "--no-color", "--no-ext-diff", "--no-textconv", "--text",
       "--ignore-cr-at-eol", "--end-of-options", Commit, "--", Path});
  if (!Patch)
    return Patch.takeError();
  if (!Patch->Succeeded)
    return cannotCompare(Commit);
  std::vector<LineRange> Ranges;
  for (const llvm::StringRef Line : llvm::split(Patch->Messages, '\n')) {
    // As in `@@ -3,2 +4,5 @@`, where a count of one is left out.
    const auto [First, Length] =
        Line.split(" +").second.split(' ').first.split(',');
    unsigned From = 0, Count = 1;
    if (Line.starts_with("@@ -") && llvm::to_integer(First, From, 10) &&
        (Length.empty() || llvm::to_integer(Length, Count, 10)) && Count > 0)
      Ranges.push_back({From, From + Count - 1});
  }
  return Ranges;
}

} // namespace fep
