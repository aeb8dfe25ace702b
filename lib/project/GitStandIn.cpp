#include "project/GitStandIn.h"

#include "support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

/// The arguments are the top of a repository, and the copy of that folder.
static constexpr const char *StandInScript = R"sh(top=$1
cd "$2" || exit
# If a git hook started fep, these variables name the real repository.
unset $(git rev-parse --local-env-vars)
real() { git -C "$top" "$@"; }

# Git may be missing, or refuse the repository. A Makefile can still depend on HEAD.
if ! up=$(real rev-parse --show-cdup) || [ -n "$up" ]; then
  mkdir -p .git && cp -p "$top/.git/HEAD" .git
  exit
fi

shared=$(cd "$top" && cd "$(git rev-parse --git-common-dir)" && pwd -P) || exit
branch=$(real symbolic-ref -q HEAD)
commit=$(real rev-parse -q --verify HEAD)
refs() { real for-each-ref --format='%(objectname) %(refname)' refs/heads refs/remotes refs/tags; }
state=$({ echo "$shared $branch $commit"; refs; real ls-files -s; } | cksum)
if [ "$state" != "$(cat .git/fep-state 2>/dev/null)" ]; then
  rm -rf .git
  git init -q --template= --object-format="$(real rev-parse --show-object-format)" || exit
  mkdir -p .git/hooks .git/info ".git/$(dirname "$branch")" ".git/logs/$(dirname "$branch")"
  echo "$shared/objects" >.git/objects/info/alternates
  [ ! -f "$shared/shallow" ] || cp "$shared/shallow" .git
  refs >.git/packed-refs
  : >.git/logs/HEAD
  if [ -z "$branch" ]; then
    echo "$commit" >.git/HEAD
  else
    echo "ref: $branch" >.git/HEAD
    [ -z "$commit" ] || { echo "$commit" >".git/$branch" && : >".git/logs/$branch"; }
  fi
  real ls-files -sz | git update-index -z --index-info
  # The files that fep does not copy must not look like changes.
  git ls-files -dz | git update-index -z --skip-worktree --stdin
  echo "$state" >.git/fep-state
fi
git update-index -q --refresh
)sh";

llvm::Error addGitStandIns(const Workspace &In, const std::string &Checkout,
                           const Listing &Files) {
  std::vector<std::string> Folders = {"."};
  for (const auto &[Path, Stamp] : Files)
    if (Stamp.empty())
      Folders.push_back(Path);
  const std::string Script = In.root() + "/git-stand-in";
  for (const std::string &Folder : Folders) {
    const std::string Top = Checkout + "/" + Folder;
    if (!llvm::sys::fs::exists(Top + "/.git"))
      continue;
    if (llvm::Error Problem = writeFile(Script, StandInScript))
      return Problem;
    // Most builds can do without git, so the script's failure is ignored.
    if (llvm::Error Problem =
            In.attempt(shellCommand({"sh", Script, Top, "./" + Folder}))
                .takeError())
      return Problem;
  }
  return llvm::Error::success();
}

} // namespace fep
