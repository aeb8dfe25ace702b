#include "project/Prerequisites.h"

#include "contract/protocol.h"
#include "contract/stub.h"
#include "project/Checkpoint.h"
#include "project/CommandText.h"
#include "project/Regeneration.h"
#include "support/Beacon.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

namespace fep {
namespace {

/// The files that prerequisites have added to a workspace.
struct PreparedFiles {
  uint64_t TestsKey = 0;
  std::set<std::string> Paths;

  void serialize(auto &Archive) { Archive(TestsKey, Paths); }
};

constexpr const char *PreparedName = "prepared";

/// Once the tests have changed, a file that was prepared earlier might hide
/// that a mutant fails to write it. So such files are removed.
PreparedFiles recallPrepared(const Workspace &In) {
  const std::string Note = In.root() + "/" + PreparedName;
  PreparedFiles Known =
      unpackSealed<PreparedFiles>(
          PreparedName, llvm::expectedToOptional(readFile(Note)).value_or(""))
          .value_or(PreparedFiles());
  if (Known.TestsKey == In.TestsKey)
    return Known;
  std::error_code NotEmpty;
  for (const std::string &Path : llvm::reverse(Known.Paths))
    std::filesystem::remove(In.root() + "/" + Path, NotEmpty);
  removeTree(Note);
  return {In.TestsKey, {}};
}

class PrerequisiteRuns {
public:
  PrerequisiteRuns(const Workspace &In, const Checkpoint &Before,
                   llvm::MutableArrayRef<Prerequisite> All)
      : In(In), Before(Before), All(All) {}

  /// Returns false if the runs must all be undone.
  llvm::Expected<bool> run() {
    std::vector<Prerequisite *> Ran;
    for (Prerequisite &Each : All) {
      if (Each.IsDone || !isWorthTrying(Each))
        continue;
      const FileTime Start = Before.expectTests();
      if (llvm::Error Problem = qualifies(Each.Command).moveInto(Each.IsDone))
        return Problem;
      if (Each.IsDone)
        Ran.push_back(&Each);
      else if (llvm::Error Problem = Before.undoSince(Start))
        return Problem;
    }
    // This also finds two prerequisites that write the same file.
    const auto Files = Before.changes();
    Before.expectTests();
    for (const Prerequisite *Each : Ran)
      if (llvm::Expected<bool> Passes = qualifies(Each->Command);
          !Passes || !*Passes)
        return Passes;
      else if (Before.changes() != Files)
        return false;
    return true;
  }

private:
  bool isWorthTrying(const Prerequisite &Each) const {
    const TestCommand &Rules = Each.Command.Command;
    return llvm::all_of(Each.Needs,
                        [&](size_t Need) { return All[Need].IsDone; }) &&
           !CommandText(Each.Command.Line + " " +
                            llvm::join(Rules.Environment, " "),
                        Rules.Directory, In.root())
                .NamesScratchPlace;
  }

  llvm::Expected<bool> qualifies(const Test &T) const {
    const std::string Witness = Checkpoint::signIn(In.root()) + ".measured";
    removeTree(Witness);
    const auto RanMeasuredCode = [&] {
      std::error_code None;
      return std::filesystem::file_size(Witness, None) > 0 && !None;
    };
    Workspace Testing = In;
    Testing.MayDownload = false;
    Testing.CommandSeconds = In.TestSeconds;
    Testing.MayGoOn = std::not_fn(RanMeasuredCode);
    const Beacon Shown;
    // A process that is left becomes a child of this shell's parent.
    llvm::Expected<CommandResult> Ran = Testing.attempt(
        "(" + asShellCommand(T, In.root()) +
            R"sh() && set -- $(cat /proc/$PPID/task/*/children) && [ "$*" = $$ ])sh",
        {FEP_WITNESS_VARIABLE "=" + Witness});
    if (Ran)
      return Ran->Succeeded && !RanMeasuredCode();
    if (Ran.errorIsA<OutOfTime>())
      return Ran.takeError();
    // The test's own run will report what has hindered it.
    llvm::consumeError(Ran.takeError());
    return false;
  }

  const Workspace &In;
  const Checkpoint &Before;
  llvm::MutableArrayRef<Prerequisite> All;
};

} // namespace

llvm::Error runOnce(const Workspace &In,
                    llvm::MutableArrayRef<Prerequisite> All) {
  PreparedFiles Prepared = recallPrepared(In);
  if (llvm::all_of(All, std::mem_fn(&Prerequisite::IsDone)))
    return llvm::Error::success();
  llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
  if (!Before)
    return Before.takeError();
  std::vector<Prerequisite> Tried = All.vec();
  llvm::Expected<bool> Hold = PrerequisiteRuns(In, *Before, Tried).run();
  if (!Hold || !*Hold)
    return llvm::joinErrors(Hold.takeError(), Before->undoAll());
  llvm::move(Tried, All.begin());
  for (const auto &[Path, Digest] : Before->changes())
    if (!Before->has(Path))
      Prepared.Paths.insert(Path);
  if (llvm::Error Problem = writeFile(In.root() + "/" + PreparedName,
                                      seal(PreparedName, pack(Prepared))))
    return Problem;
  Before->accept();
  return llvm::Error::success();
}

} // namespace fep
