#include "engine/SnapshotEngine.h"

#include "contract/architecture.h"
#include "engine/Obstacle.h"
#include "sandbox/Judge.h"
#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <bit>
#include <csignal>
#include <fmt/core.h>
#include <fstream>

namespace fep {
namespace {

static_assert(static_cast<int>(Fallback::Unsupported) == FEP_UNSUPPORTED);

constexpr std::pair<llvm::StringLiteral, fep_shortcut> Shortcuts[] = {
    {"calls", FEP_PATCH_CALLS},     {"hangs", FEP_PROVE_HANGS},
    {"formats", FEP_REUSE_FORMATS}, {"endings", FEP_REUSE_ENDINGS},
    {"plans", FEP_FOLLOW_PLANS},    {"scouts", FEP_SEND_SCOUTS}};
static_assert(std::size(Shortcuts) == FEP_SHORTCUT_KINDS);

Ruling rulingOn(fep_ending Ending, const Test &T,
                const ReferenceRun &Reference) {
  RunFacts Facts;
  switch (Ending.kind) {
  case FEP_NEVER_PARTED:
    return {Verdict::Uninfected};
  case FEP_WROTE_WRONG_BYTE:
    Facts.WrongByte = true;
    break;
  case FEP_OUT_OF_STEPS:
  case FEP_ENDLESS:
    Facts.OutOfBudget = true;
    break;
  case FEP_EXITED:
    Facts.Status.Code = Ending.value;
    break;
  case FEP_SIGNALLED:
    Facts.Status.Signal = Ending.value;
    break;
  default:
    return {Verdict::NotRun, Ending.value <= FEP_UNSUPPORTED
                                 ? static_cast<Fallback>(Ending.value)
                                 : Fallback::Damage};
  }
  Facts.OutputComplete = Ending.has_whole_output;
  if (!T.isFromPool())
    Facts.Status = failureOf(T.Command, Facts.Status);
  return {.Cell = judge(Reference.Run.Status, Facts),
          .IsEndless = Ending.kind == FEP_ENDLESS,
          .IsBadAccess =
              Ending.kind == FEP_SIGNALLED && Ending.value == SIGSEGV,
          .CaseResults = Ending.case_results};
}

struct Answer {
  /// If set, the reason why none of the run's results count.
  std::optional<Fallback> Doubt;
  uint64_t Runs = 0;
  /// One for each entry.
  std::vector<fep_ending> Endings = {};
  std::vector<fep_extra_call> ExtraCalls = {};
  std::vector<std::string> CaseResults = {};
  Outcome Run = {};
  /// See `ReferenceRun::RefusedCall`.
  std::string RefusedCall = {};
};

/// Takes \p Count items off the front of \p Bytes.
template <typename T>
std::vector<T> take(llvm::StringRef &Bytes, size_t Count) {
  std::vector<T> Items(Count);
  std::copy_n(Bytes.data(), Count * sizeof(T),
              reinterpret_cast<char *>(Items.data()));
  Bytes = Bytes.drop_front(Count * sizeof(T));
  return Items;
}

Answer readReport(llvm::StringRef Bytes, size_t Entries, const Test &T,
                  const ReferenceRun &Reference) {
  if (Bytes.size() < sizeof(fep_report))
    return {Entries ? Fallback::Damage : Fallback::Unsupported};
  const fep_report Report = take<fep_report>(Bytes, 1).front();
  const Ruling Original = rulingOn(Report.original, T, Reference);
  if (Original.Cell == Verdict::NotRun)
    return {.Doubt = Original.Doubt,
            .RefusedCall = describeRefusedCall(Original.Doubt, Report.last_call,
                                               Bytes.split('\0').first)};
  const size_t ResultsSize = fep_case_results_size(Reference.CaseKeys.size());
  if (Original.Cell != Verdict::Survived ||
      Report.extra_call_count > Bytes.size() ||
      Report.case_results_count > Bytes.size() ||
      Bytes.size() != Entries * sizeof(fep_ending) +
                          Report.extra_call_count * sizeof(fep_extra_call) +
                          Report.case_results_count * ResultsSize)
    return {Entries ? Fallback::Damage : Fallback::Unsupported};
  Answer Found = {std::nullopt, Report.runs, take<fep_ending>(Bytes, Entries),
                  take<fep_extra_call>(Bytes, Report.extra_call_count)};
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(ResultsSize))
    Found.CaseResults.push_back(Bytes.take_front(ResultsSize).str());
  return Found;
}

void printShortcutsTaken(llvm::StringRef Log, const Test &T) {
  if (Log.size() < sizeof(fep_report))
    return;
  const fep_report Report = take<fep_report>(Log, 1).front();
  for (const auto &[Name, Flag] : Shortcuts)
    if (const uint64_t Count =
            Report.shortcuts_taken[std::countr_zero<unsigned>(Flag)])
      fmt::print(stderr, "shortcut {}: {} in test '{}'\n", Name.data(), Count,
                 T.Name);
}

llvm::Expected<Answer> runWithSnapshots(Sandbox &Box, const Target &Program,
                                        const Test &T,
                                        const ReferenceRun &Reference,
                                        SessionPlan Plan) {
  Plan.OriginalSteps = Reference.Steps;
  // A group that is given up too soon only goes to a slower engine. So this
  // limit is lower than that of the exec engine.
  Plan.PatienceSeconds = 0.05 + 2 * Reference.Run.WallSeconds;
  auto Result = runLogged(Box, Program, T, Reference, Plan);
  if (!Result)
    return Result.takeError();
  if (Program.Shortcuts & FEP_COUNT_SHORTCUTS)
    printShortcutsTaken(Result->Log, T);
  Answer Found = readReport(Result->Log, Plan.Entries.size(), T, Reference);
  Found.Run = std::move(Result->Run);
  return Found;
}

bool isScript(const std::string &Executable) {
  char Start[2] = {};
  std::ifstream(Executable).read(Start, sizeof Start);
  return llvm::StringRef(Start, sizeof Start) == "#!" ||
         llvm::is_contained({"sh", "bash", "dash"},
                            llvm::sys::path::filename(Executable));
}

} // namespace

llvm::Expected<std::optional<Fallback>> trySnapshots(Sandbox &Box,
                                                     const Target &Program,
                                                     const Test &T,
                                                     ReferenceRun &Reference) {
  if (T.Command.readsOutput())
    return Fallback::OutputIsRead;
  if (!fep_can_snapshot())
    return Fallback::Unsupported;
  auto Found =
      runWithSnapshots(Box, Program, T, Reference, {.Mode = FEP_SNAPSHOT});
  if (!Found)
    return Found.takeError();
  // A shell makes unusual system calls before it starts a child. The child is
  // the more useful reason to report.
  if ((Found->Doubt == Fallback::SystemCall ||
       Found->Doubt == Fallback::WrittenFile) &&
      isScript(T.isFromPool() ? Program.Executable : T.Command.Executable)) {
    Reference.RefusedCall = "it is a script";
    return Fallback::ThreadOrChild;
  }
  Reference.RefusedCall = std::move(Found->RefusedCall);
  if (!Found->Doubt)
    Reference.Read = std::move(Found->Run.Read);
  return Found->Doubt;
}

llvm::Expected<Rulings> judgeBySnapshots(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Mutants);
  auto Found = runWithSnapshots(On.Box, On.Program, On.Input, On.Reference,
                                On.Variants.plan(FEP_SNAPSHOT, Entries));
  if (!Found)
    return Found.takeError();
  if (!On.noteExtraCalls(Found->ExtraCalls, Entries))
    Found->Doubt = Fallback::Damage;
  if (Found->Doubt)
    return Rulings{{Mutants.size(), {Verdict::NotRun, *Found->Doubt}}};
  On.noteReads(Found->Run, Mutants);

  // All the variants of a mutant end together.
  std::vector<fep_ending> ByMutant(Mutants.back() + 1);
  for (const auto [Entry, Ending] : llvm::zip_equal(Entries, Found->Endings))
    ByMutant[On.Variants.mutantOf(Entry)] = Ending;
  Rulings Result = {std::vector<Ruling>(Mutants.size()), Found->Runs,
                    std::move(Found->CaseResults)};
  for (auto [Mutant, Each] : llvm::zip_equal(Mutants, Result.Each))
    Each = rulingOn(ByMutant[Mutant], On.Input, On.Reference);
  return Result;
}

llvm::Expected<uint32_t> chosenShortcuts() {
  const char *List = std::getenv("FEP_SHORTCUTS");
  if (!List)
    return FEP_COUNT_SHORTCUTS - 1;
  uint32_t Flags = 0;
  for (const llvm::StringRef Name : llvm::split(List, ',')) {
    const auto *Known = llvm::find_if(
        Shortcuts, [&](const auto &Each) { return Each.first == Name; });
    if (Known != std::end(Shortcuts))
      Flags |= Known->second;
    else if (Name == "count")
      Flags |= FEP_COUNT_SHORTCUTS;
    else if (Name != "none")
      return badInput(fmt::format("FEP_SHORTCUTS has '{}'", Name.str()),
                      {"set it to 'none', or to some of " +
                       llvm::join(llvm::make_first_range(Shortcuts), ",")});
  }
  return Flags;
}

} // namespace fep
