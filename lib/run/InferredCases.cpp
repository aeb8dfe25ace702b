#include "run/InferredCases.h"

#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <thread>

namespace fep {
namespace {

size_t countProbes(const ProbeSets &Probes) {
  size_t Count = 0;
  for (const auto &[Key, OfUnit] : Probes)
    Count += OfUnit.count();
  return Count;
}

void addProbes(ProbeSets &To, const ProbeSets &More) {
  for (const auto &[Key, Probes] : More)
    To[Key] |= Probes;
}

bool isProgramRun(const RecordedCase &Each) {
  return Each.first.Kind == FEP_PROGRAM_RUN;
}

bool hasSeenOutput(const AnnouncedCase &Run) {
  return Run.Ending >> FEP_DIGEST_SHIFT != 0;
}

/// The calls and runs of one test, each below the one that it lay in.
class CaseTree {
public:
  using Indices = std::vector<size_t>;

  explicit CaseTree(llvm::ArrayRef<RecordedCase> Recorded)
      : Recorded(Recorded), Nodes(Recorded.size()) {
    std::map<uint32_t, size_t> BySlot;
    for (const auto [Index, Each] : llvm::enumerate(Recorded)) {
      const AnnouncedCase &Case = Each.first;
      if (!Case.isInferred()) {
        Announced.insert(Case.Name);
        continue;
      }
      const auto Outer = BySlot.find(Case.Outer);
      const bool IsOnTop = Outer == BySlot.end();
      Nodes[Index].Process = isProgramRun(Each) ? Index
                             : IsOnTop          ? FirstProcess
                                                : Nodes[Outer->second].Process;
      (isProgramRun(Each) ? Runs
       : IsOnTop          ? TopCalls
                          : Nodes[Outer->second].Inner)
          .push_back(Index);
      if (!isProgramRun(Each))
        CallsByName[Case.Name].push_back(Index);
      for (const uint32_t Slot : Case.Slots)
        BySlot[Slot] = Index;
    }
    for (const size_t Index : llvm::reverse(llvm::seq(Nodes.size()))) {
      Nodes[Index].Probes = Recorded[Index].second;
      for (const size_t Inner : Nodes[Index].Inner)
        addProbes(Nodes[Index].Probes, Nodes[Inner].Probes);
    }
  }

  /// The calls and runs to make cases of.
  Indices choose() const {
    Indices Chosen = Announced.empty() ? chooseCalls(TopCalls) : Indices();
    if (countNames(Chosen) < 2)
      Chosen.clear();
    // The runtime finds a repeat by way of the runs before it.
    llvm::StringSet<> BrokenLines;
    for (const size_t Run : Runs) {
      const AnnouncedCase &Case = Recorded[Run].first;
      const Indices Functions = functionsOf(Run);
      llvm::append_range(Chosen, Functions);
      if (!Functions.empty() || Case.HasOwnCases || !canServe(Run))
        BrokenLines.insert(Case.CommandLine);
      else if (!BrokenLines.contains(Case.CommandLine))
        Chosen.push_back(Run);
    }
    return countNames(Chosen) + Announced.size() < 2 ? Indices() : Chosen;
  }

  const ProbeSets &probesOf(size_t Index) const { return Nodes[Index].Probes; }

private:
  static constexpr size_t FirstProcess = SIZE_MAX;

  struct Node {
    Indices Inner;
    /// With those of the inner calls.
    ProbeSets Probes;
    /// The run that it lies in, or `FirstProcess`.
    size_t Process = FirstProcess;
  };

  size_t countNames(const Indices &Some) const {
    llvm::StringSet<> Names;
    for (const size_t Index : Some)
      Names.insert(Recorded[Index].first.Name);
    return Names.size();
  }

  bool canServe(size_t Index) const {
    const AnnouncedCase &Case = Recorded[Index].first;
    if (Case.Fails || Announced.contains(Case.Name) ||
        countProbes(probesOf(Index)) == 0)
      return false;
    if (isProgramRun(Recorded[Index]))
      return true;
    // A function of several runs would merge what those runs tell apart.
    const Indices &Calls = CallsByName.find(Case.Name)->second;
    return Calls.size() < FEP_MOST_CALLS &&
           llvm::all_of(
               Calls,
               [&](size_t Call) {
                 return !Recorded[Call].first.Fails &&
                        Nodes[Call].Process == Nodes[Index].Process;
               });
  }

  /// Whether the call \p Index is a suite of the calls \p Parts, and not a test
  /// that has some helpers, such as one to set up and one to tear down.
  bool isSuiteOf(size_t Index, const Indices &Parts) const {
    const size_t Own = countProbes(Recorded[Index].second);
    if (Own == 0)
      return countNames(Parts) >= 2;
    ProbeSets OfParts;
    for (const size_t Part : Parts)
      addProbes(OfParts, probesOf(Part));
    return countNames(Parts) >= 3 && countProbes(OfParts) >= Own;
  }

  /// Whether the function of the call \p Index is a harness's own, which runs
  /// another test each time.
  bool runsOthers(size_t Index) const {
    Indices Firsts;
    for (const size_t Call :
         CallsByName.find(Recorded[Index].first.Name)->second)
      if (!Nodes[Call].Inner.empty())
        Firsts.push_back(Nodes[Call].Inner.front());
    return countNames(Firsts) >= 2;
  }

  Indices chooseCalls(const Indices &Calls) const {
    Indices Chosen;
    for (const size_t Call : Calls) {
      const Indices Parts = chooseCalls(Nodes[Call].Inner);
      if (!canServe(Call) || runsOthers(Call) || isSuiteOf(Call, Parts))
        llvm::append_range(Chosen, Parts);
      else
        Chosen.push_back(Call);
    }
    return Chosen;
  }

  /// The calls that take the place of \p Run, if any do. A program whose output
  /// is kept is likely judged by that output, which no call shows.
  Indices functionsOf(size_t Run) const {
    const AnnouncedCase &Case = Recorded[Run].first;
    if (Case.HasOwnCases || hasSeenOutput(Case))
      return {};
    const Indices Calls = chooseCalls(Nodes[Run].Inner);
    return countNames(Calls) < 2 ? Indices() : Calls;
  }

  llvm::ArrayRef<RecordedCase> Recorded;
  std::vector<Node> Nodes;
  Indices Runs, TopCalls;
  llvm::StringSet<> Announced;
  llvm::StringMap<Indices> CallsByName;
};

/// An output may give the time in whole seconds, so a second must pass before
/// it can be seen to vary.
void letSecondPass(llvm::ArrayRef<RecordedCase> Recorded) {
  using namespace std::chrono;
  for (const auto &[Case, Probes] : Recorded)
    if (Case.Kind == FEP_PROGRAM_RUN && hasSeenOutput(Case))
      std::this_thread::sleep_until(
          seconds(1) +
          std::min(steady_clock::now(),
                   steady_clock::time_point(nanoseconds(Case.EndTime))));
}

/// The ending of each run of \p Reference in one more run of \p Whole, or
/// nothing for a run that did not end under its name.
llvm::Expected<std::vector<std::optional<uint64_t>>>
endingsOfRepeat(Sandbox &Box, Target Program, const Test &Whole,
                const ReferenceRun &Reference) {
  std::vector<std::string> Names;
  for (const RecordedCase &Run :
       llvm::make_filter_range(Reference.Announced, isProgramRun))
    Names.push_back(Run.first.Name);
  letSecondPass(Reference.Announced);
  Program.Caps.TimeoutSeconds =
      std::max(Program.Caps.TimeoutSeconds, Reference.patience());
  auto Keys = learnCaseKeys(Box, Program, Whole, Names, Reference.StackBytes);
  if (!Keys)
    return Keys.takeError();
  std::vector<std::optional<uint64_t>> Endings(Names.size());
  for (const fep_case_key &Key : *Keys)
    if (Key.kind == FEP_PROGRAM_RUN)
      Endings[Key.number - 1] = Key.ending;
  return Endings;
}

void noteRepeat(AnnouncedCase &Run, std::optional<uint64_t> Again) {
  Run.Fails |= !Again || static_cast<uint8_t>(*Again ^ Run.Ending) != 0;
  if (Again)
    Run.Ending = (*Again ^ Run.Ending) >> FEP_DIGEST_SHIFT
                     ? fep_without_output(*Again | Run.Ending)
                     : *Again;
}

/// \p Packed is what `endingsOfRepeat` gave for \p Reference.
void noteRepeats(ReferenceRun &Reference, llvm::StringRef Packed) {
  std::vector<std::optional<uint64_t>> Endings;
  unpack(Packed, Endings);
  auto Next = Endings.begin();
  for (RecordedCase &Run :
       llvm::make_filter_range(Reference.Announced, isProgramRun))
    noteRepeat(Run.first, *Next++);
}

} // namespace

std::vector<RecordedCase> chooseCases(llvm::ArrayRef<RecordedCase> Recorded) {
  std::vector<RecordedCase> Cases;
  for (const RecordedCase &Each : Recorded)
    if (!Each.first.isInferred())
      Cases.push_back(Each);
  const CaseTree Tree(Recorded);
  llvm::StringMap<size_t> ByName;
  for (const size_t Index : Tree.choose()) {
    const AnnouncedCase &Once = Recorded[Index].first;
    const auto [Entry, IsNew] = ByName.try_emplace(Once.Name, Cases.size());
    if (IsNew)
      Cases.emplace_back(AnnouncedCase{Once.Name, Once.Kind}, ProbeSets());
    auto &[Case, Probes] = Cases[Entry->second];
    Case.Steps += Once.Steps;
    Case.Seconds += Once.Seconds;
    Case.Ending |= Once.Ending;
    addProbes(Probes, Tree.probesOf(Index));
  }
  return Cases;
}

llvm::Error checkRunsRepeat(Prepared &Out, llvm::ArrayRef<size_t> Chosen) {
  std::vector<ReferenceRun> &References = Out.Surveyed.References;
  std::vector<size_t> Open;
  for (const size_t Index : Chosen) {
    if (const auto &Recorded = References[Index].Announced;
        llvm::none_of(Recorded, isProgramRun) ||
        llvm::none_of(chooseCases(Recorded), isProgramRun))
      continue;
    if (const std::string *Known =
            Out.Kept ? Out.Kept->recallRepeat(Out.Tests[Index]) : nullptr)
      noteRepeats(References[Index], *Known);
    else
      Open.push_back(Index);
  }
  if (Open.empty())
    return llvm::Error::success();
  size_t Answered = 0;
  if (llvm::Error Problem = runJobs(
          Out.workers(), Open.size(),
          [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
            auto Endings = endingsOfRepeat(
                Box, Out.Program, Out.Tests[Open[Job]], References[Open[Job]]);
            if (!Endings)
              return Endings.takeError();
            return pack(*Endings);
          },
          [&](size_t Job, llvm::StringRef Reply) {
            ++Answered;
            noteRepeats(References[Open[Job]], Reply);
            return Out.Kept ? Out.Kept->keepRepeat(Out.Tests[Open[Job]], Reply)
                            : llvm::Error::success();
          }))
    return Problem;
  return Answered < Open.size() ? llvm::make_error<OutOfTime>(FirstRuns)
                                : llvm::Error::success();
}

} // namespace fep
