#include "project/IgnoredLines.h"

#include "project/Checkpoint.h"
#include "project/RecipeTexts.h"
#include "project/TracedMake.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// Runs make with one line of a test forced to fail, to learn whether make
/// still passes. Make does not tell its shell which failures it ignores.
class FailureProbe {
public:
  FailureProbe(const Workspace &In, const ScratchFolder &Trace,
               const MakeTests &Found, llvm::MutableArrayRef<ShellCall> Calls)
      : In(In), Trace(Trace), Found(Found), Calls(Calls) {
    const std::set<const ShellCall *> OfTests(Found.Calls.begin(),
                                              Found.Calls.end());
    for (const auto &[Index, Line] : llvm::enumerate(Calls))
      if (Line.isRecipeLine() && !Line.Target.ends_with(".log") &&
          OfTests.contains(&Line))
        Lines.push_back(Index);
  }

  /// Finds the lines whose failure their own make ignores, as after `-`. Only
  /// the line's target is made, and all other lines do nothing.
  llvm::Error findIgnoredLines() {
    const std::string Make = "FEP_DRY=1 " + traced(In, "make");
    const std::map<size_t, size_t> Probed = linesToProbe();
    std::string Script;
    for (const auto [Index, StandIn] : Probed)
      if (Index == StandIn)
        Script += failing(Index, Make + " -C " +
                                     shellCommand({Calls[Index].Folder,
                                                   Calls[Index].Target}));
    if (llvm::Error Problem = run(Script))
      return Problem;
    for (const auto [Index, StandIn] : Probed)
      Calls[Index].IsIgnored = hasPassed(StandIn);
    return llvm::Error::success();
  }

  /// Finds the nested makes within \p Command whose failure is ignored, as
  /// before `||`. Every line but the tests' programs really runs, since a later
  /// line may look at its results.
  llvm::Error findIgnoredMakes(const std::string &Command) {
    std::map<std::string, std::vector<size_t>> ByMake;
    std::set<std::string> Programs;
    for (const size_t Index : Lines) {
      const ShellCall &Line = Calls[Index];
      if (!Line.IsIgnored && callAt(Calls, Line.Start))
        ByMake[Line.Make].push_back(Index);
      if (Line.RanProgram && !Line.Recursed)
        Programs.insert(Line.key());
    }
    if (ByMake.empty())
      return llvm::Error::success();
    const std::string Make =
        traced(In, Command) + (Found.HasAutomakeTests ? " TESTS=" : "");
    llvm::Expected<Checkpoint> Before = Checkpoint::take(In.root());
    if (!Before)
      return Before.takeError();
    for (const std::vector<size_t> &Own : llvm::make_second_range(ByMake)) {
      std::set<std::string> Skipped = Programs;
      Skipped.erase(Calls[Own.front()].key());
      const FileTime Start = Before->expectTests();
      llvm::Error Ran = run(failing(
          Own.front(),
          "FEP_SKIP=" + shellWord(llvm::join(Skipped, "\n")) + " " + Make));
      if (llvm::Error Problem = Before->undoSince(Start)) {
        llvm::consumeError(std::move(Ran));
        return Problem;
      }
      if (Ran)
        return Ran;
      for (const size_t Index : Own)
        Calls[Index].IsIgnored = hasPassed(Own.front());
    }
    return llvm::Error::success();
  }

private:
  /// What `make -p` prints in \p Folder, or "". That lists the environment, so
  /// it stays out of the log.
  std::string databaseIn(const std::string &Folder) const {
    const std::string File = Trace.path("database");
    if (llvm::errorToBool(
            In.attempt("LC_ALL=C make -npq -C " + shellWord(Folder) +
                       " .DEFAULT 2>/dev/null >" + shellWord(File))
                .takeError()))
      return "";
    return llvm::expectedToOptional(readFile(File)).value_or("");
  }

  /// For each line, the one that answers for it. Where no line of a recipe has
  /// a `-` of its own, make ignores all of them or none.
  std::map<size_t, size_t> linesToProbe() const {
    std::map<std::pair<std::string, std::string>, std::vector<size_t>> ByTarget;
    for (const size_t Index : Lines)
      ByTarget[{Calls[Index].Folder, Calls[Index].Target}].push_back(Index);
    std::map<std::string, RecipeTexts> ByFolder;
    std::map<size_t, size_t> StandIns;
    for (const auto &[Place, Own] : ByTarget) {
      const auto &[Folder, Target] = Place;
      constexpr size_t FewLines = 2;
      const bool AreMany = Own.size() > FewLines;
      if (AreMany && !ByFolder.contains(Folder))
        ByFolder.emplace(Folder, databaseIn(Folder));
      const bool AreAlike =
          AreMany && !ByFolder.at(Folder).mayIgnoreLine(Target);
      for (const size_t Index : Own)
        StandIns[Index] = AreAlike ? Own.front() : Index;
    }
    return StandIns;
  }

  std::string markOf(size_t Index) const {
    return Trace.path(fmt::format("passed-{}", Index));
  }
  /// Whether make came to the failing line, and passed all the same.
  bool hasPassed(size_t Index) const { return fs::exists(markOf(Index)); }

  std::string failing(size_t Index, const std::string &Make) const {
    return fmt::format("FEP_FAIL={0} FEP_MARK={1} {2} || rm -f {1}\n",
                       shellWord(Calls[Index].key()), shellWord(markOf(Index)),
                       Make);
  }

  llvm::Error run(const std::string &Script) const {
    if (Script.empty())
      return llvm::Error::success();
    if (llvm::Error Problem = writeFile(Trace.path("probe.sh"), Script))
      return Problem;
    llvm::Expected<CommandResult> Result = In.attempt(
        "sh " + shellWord(Trace.path("probe.sh")) + " >/dev/null 2>&1");
    if (Result && Result->WasStopped)
      return tookTooLong(In, "make", {});
    return Result.takeError();
  }

  const Workspace &In;
  const ScratchFolder &Trace;
  const MakeTests &Found;
  llvm::MutableArrayRef<ShellCall> Calls;
  /// The indices in `Calls` of the tests' lines.
  std::vector<size_t> Lines;
};

} // namespace

llvm::Error markIgnoredLines(const Workspace &In, const std::string &Command,
                             const ScratchFolder &Trace, const MakeTests &Found,
                             llvm::MutableArrayRef<ShellCall> Calls) {
  FailureProbe Probe(In, Trace, Found, Calls);
  if (llvm::Error Problem = Probe.findIgnoredLines())
    return Problem;
  return Probe.findIgnoredMakes(Command);
}

} // namespace fep
