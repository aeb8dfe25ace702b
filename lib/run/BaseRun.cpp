#include "run/BaseRun.h"

#include "run/DiffScope.h"
#include "run/Measure.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "llvm/ADT/ScopeExit.h"
#include <filesystem>

namespace fep {

namespace {

/// The files of a commit, copied out of the checkout whose top is `Top`.
struct CommitCopy {
  std::string Top, Folder;

  /// Where the copy has the checkout's \p Path. A path outside the checkout
  /// stays as it is.
  std::string pathOf(const std::string &Path) const {
    const std::filesystem::path Own =
        std::filesystem::weakly_canonical(std::filesystem::absolute(Path));
    const std::string Within = Own.lexically_relative(Top);
    return Within.starts_with("..") ? Own.string() : Folder + "/" + Within;
  }
  /// Like `pathOf`, but falls back to today's file if git does not track it.
  std::string inputOf(const std::string &Path) const {
    return Path.empty()                            ? ""
           : std::filesystem::exists(pathOf(Path)) ? pathOf(Path)
                                                   : realPath(Path);
  }
};

} // namespace

static MeasureRequest requestForBase(const MeasureRequest &Diff,
                                     const CommitCopy &Copy,
                                     const std::string &Commit) {
  MeasureRequest Base = Diff;
  Base.Diff.clear();
  Base.IsOfBase = Base.SkipsEquivalence = Base.From.StopsAtFirstKill = true;
  Base.PutsTestsLast = false;
  Base.OnInterim = nullptr;
  Base.From.Commit = Commit;
  Base.From.HasEdits = false;
  Base.From.Pool = Copy.inputOf(Diff.From.Pool);
  Base.From.WorkFolder = Copy.inputOf(Diff.From.WorkFolder);
  Base.Sources.clear();
  for (const std::string &Store : Diff.stores())
    Base.Sources.push_back(realPath(Store));
  Base.Files.clear();
  for (const std::string &File : Diff.Files)
    if (std::filesystem::exists(Copy.pathOf(File)))
      Base.Files.push_back(std::filesystem::path(Copy.pathOf(File))
                               .lexically_proximate(Copy.pathOf(".")));
  return Base;
}

/// Runs \p Base in \p Folder.
static llvm::Error measureIn(const std::string &Folder,
                             const MeasureRequest &Base) {
  const std::string Home = currentFolder();
  std::error_code Problem;
  std::filesystem::current_path(Folder, Problem);
  if (Problem)
    return badInput("the revision has no such folder");
  const auto Return = llvm::make_scope_exit(
      [&] { std::filesystem::current_path(Home, Problem); });
  return measure(Base);
}

llvm::Expected<std::optional<std::string>>
measureBase(const MeasureRequest &Request) {
  if (Request.Diff.empty() || !Request.IsGated || Request.AcceptedIn ||
      !Request.Program.empty() || !Request.Build.empty())
    return std::nullopt;
  auto Lock = StoreWriter::lock(Request.Store);
  if (!Lock)
    return Lock.takeError();
  const std::string Folder = baseFolder(realPath(Request.Store));
  MeasureRequest WithBase = Request;
  WithBase.Base = Folder + "/store";
  for (const MeasureRequest *Each : {&Request, &std::as_const(WithBase)}) {
    llvm::Expected<DiffScope> Scope = DiffScope::of(*Each);
    if (!Scope)
      return Scope.takeError();
    if (Scope->knowsKillers())
      return Each->Base;
  }

  std::string Commit;
  if (llvm::Error Problem = commitNamed(Request.Diff).moveInto(Commit))
    return Problem;
  llvm::errs() << "Measuring " << printable(Request.Diff)
               << " first, to learn which mutants had a killer\n";
  CommitCopy Copy = {"", Folder + "/files"};
  removeTree(Copy.Folder);
  if (llvm::Error Problem = copyCommit(Commit, Copy.Folder).moveInto(Copy.Top))
    return Problem;
  MeasureRequest Base = requestForBase(Request, Copy, Commit);
  Base.Store = *WithBase.Base;
  if (Base.Files.empty() && !Request.Files.empty())
    return "";
  std::optional<std::string> Result = Base.Store;
  if (llvm::Error Problem = llvm::handleErrors(
          measureIn(Copy.pathOf("."), Base), [&](const Failure &Why) {
            const bool HasNothing = Why.Code == ExitCode::BadInput;
            Result = HasNothing ? std::optional<std::string>("") : std::nullopt;
            warn("cannot measure " + printable(Request.Diff) + ": " + Why.Cause,
                 {HasNothing ? "so no mutant had a killer there"
                             : "give a --baseline, or a store with a whole run "
                               "of that revision"});
          }))
    return Problem;
  llvm::errs() << "Measuring the changes since " << printable(Request.Diff)
               << '\n';
  return Result;
}

} // namespace fep
