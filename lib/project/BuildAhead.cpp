#include "project/BuildAhead.h"

#include "contract/protocol.h"
#include "contract/stub.h"
#include "model/Language.h"
#include "project/TracedMake.h"
#include "support/Beacon.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

llvm::Expected<std::optional<bool>>
runWithoutTests(const Workspace &In, const std::string &Command,
                std::vector<std::string> Variables,
                const ScratchFolder &Scratch, const Checkpoint &Before) {
  // With the sign as its witness, an interruption loses the build only if a
  // program has run.
  const std::string Sign = Checkpoint::signIn(In.root());
  const auto HasRunProgram = [&] { return llvm::sys::fs::exists(Sign); };
  Variables.push_back(FEP_WITNESS_VARIABLE "=" + Sign);
  Workspace Building = In;
  Building.MayDownload = false;
  Building.CommandSeconds = MakeTimeFactor * In.TestSeconds;
  Building.AlsoWritable.push_back(Scratch.path());
  Building.MayGoOn = std::not_fn(HasRunProgram);
  const Beacon Shown;
  llvm::Expected<CommandResult> Ran = Building.attempt(Command, Variables);
  const bool IsVoid = HasRunProgram();
  if (llvm::Error Problem = llvm::joinErrors(
          Ran.takeError(), IsVoid ? Before.undoAll() : llvm::Error::success()))
    return Problem;
  return IsVoid ? std::nullopt : std::optional(Ran->Succeeded);
}

llvm::Expected<bool> buildAhead(const Workspace &In, const std::string &Command,
                                const Checkpoint &Before) {
  if (In.jobs() < 2)
    return false;
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const std::string Compiled = Checkpoint::signIn(In.root()) + ".built";
  removeTree(Compiled);
  // Make complains of each line that our shell refuses. The trace will show
  // any true error.
  llvm::Expected<std::optional<bool>> Passed = runWithoutTests(
      In, traced(In, Command) + " -k -j \"$FEP_JOBS\" 2>/dev/null",
      {"FEP_AHEAD=" + Scratch->path()}, *Scratch, Before);
  if (!Passed)
    return Passed.takeError();
  return Passed->has_value() && llvm::sys::fs::exists(Compiled);
}

bool writesSourceAside(llvm::ArrayRef<ShellCall> Calls) {
  return llvm::any_of(Calls, [](const ShellCall &Each) {
    return llvm::any_of(Each.Wrote, [&](const std::string &Name) {
      return isSourceCode(Name) &&
             Name != llvm::sys::path::filename(Each.Target);
    });
  });
}

} // namespace fep
