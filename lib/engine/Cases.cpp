#include "engine/Cases.h"

#include "sandbox/Judge.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/StringMap.h"
#include <algorithm>
#include <cstring>

namespace fep {
namespace {

struct CaseEvent {
  fep_case_record Record;
  std::string Name;
};

std::vector<CaseEvent> caseEventsIn(llvm::StringRef Bytes) {
  std::vector<CaseEvent> Events;
  while (Bytes.size() >= sizeof(fep_case_record)) {
    auto &[Record, Name] = Events.emplace_back();
    std::memcpy(&Record, Bytes.data(), sizeof Record);
    Name = Bytes.substr(sizeof Record, Record.name_size);
    Bytes = Bytes.substr(sizeof Record).substr(Record.name_size);
  }
  return Events;
}

void addCost(AnnouncedCase &Case, const fep_case_record &First,
             const fep_case_record &Last) {
  Case.Steps += First.fuel - Last.fuel;
  Case.Seconds +=
      static_cast<double>(Last.nanoseconds - First.nanoseconds) / 1e9;
}

std::vector<AnnouncedCase> announcedCasesOf(llvm::ArrayRef<CaseEvent> Events) {
  std::map<uint32_t, CaseEvent> BySlot;
  std::vector<AnnouncedCase> Cases;
  llvm::StringMap<size_t> ByName;
  const auto End = [&](const CaseEvent &Open, const fep_case_record &Last) {
    const auto [Entry, IsNew] = ByName.try_emplace(Open.Name, Cases.size());
    if (IsNew)
      Cases.push_back({Open.Name, static_cast<fep_case_kind>(Last.kind)});
    AnnouncedCase &Case = Cases[Entry->second];
    Case.Fails |= Last.event != FEP_CASE_PASSES;
    addCost(Case, Open.Record, Last);
    if (Open.Record.slot != 0)
      Case.Slots.push_back(Open.Record.slot);
  };

  for (auto [Record, Name] : Events) {
    if (Record.kind >= FEP_FUNCTION_CALL)
      continue;
    if (Record.event < FEP_CASE_PASSES) {
      BySlot.try_emplace(Record.slot, CaseEvent{Record, ""})
          .first->second.Name = Name;
    } else if (Name.empty()) {
      if (const auto Open = BySlot.extract(Record.slot);
          Open && !Open.mapped().Name.empty())
        End(Open.mapped(), Record);
    } else {
      // A result that names its case ends that case, even if the process in
      // which it began has died.
      const auto Open = llvm::find_if(
          BySlot, [&](const auto &Each) { return Each.second.Name == Name; });
      Record.slot = 0;
      if (Open != BySlot.end())
        End(BySlot.extract(Open).mapped(), Record);
      else if (ByName.contains(Name))
        End({Record, Name}, Record);
    }
  }
  return Cases;
}

/// Numbers the repeats of each command line, as the runtime does. Two such runs
/// that overlap could swap their numbers, so neither can serve.
void numberRuns(llvm::MutableArrayRef<AnnouncedCase> Cases,
                llvm::ArrayRef<const fep_case_record *> Starts) {
  llvm::StringMap<std::vector<AnnouncedCase *>> ByLine;
  for (auto [Run, Start] : llvm::zip_equal(Cases, Starts)) {
    if (Run.Kind != FEP_PROGRAM_RUN)
      continue;
    Run.CommandLine = Run.Name;
    std::vector<AnnouncedCase *> &Earlier = ByLine[Run.Name];
    if (!Earlier.empty()) {
      Run.Name += "#" + std::to_string(Earlier.size() + 1);
      if (Earlier.back()->EndTime > Start->nanoseconds)
        Earlier.back()->Fails = Run.Fails = true;
    }
    Earlier.push_back(&Run);
  }
}

std::vector<AnnouncedCase> inferredCasesOf(llvm::ArrayRef<CaseEvent> Events) {
  std::vector<AnnouncedCase> Cases;
  std::vector<const fep_case_record *> Starts;
  std::map<uint64_t, size_t> BySlot;
  for (const auto &[Record, Name] : Events) {
    if (Record.event == FEP_CASE_IS_CALLED) {
      if (Record.slot != 0)
        BySlot[Record.slot] = Cases.size();
      Starts.push_back(&Record);
      Cases.push_back({.Name = Name,
                       .Kind = static_cast<fep_case_kind>(Record.kind),
                       .Fails = true,
                       .Slots = std::vector(Record.slot != 0, Record.slot),
                       .Outer = static_cast<uint32_t>(Record.outer)});
      continue;
    }
    const bool IsAnnounced = Record.kind < FEP_FUNCTION_CALL;
    const auto Found = BySlot.find(IsAnnounced ? Record.outer : Record.slot);
    if (Found == BySlot.end())
      continue;
    AnnouncedCase &Case = Cases[Found->second];
    Case.HasOwnCases |= IsAnnounced;
    if (IsAnnounced)
      continue;
    // A call that forks may end twice.
    if (std::exchange(Case.Fails, false))
      addCost(Case, *Starts[Found->second], Record);
    Case.Ending |= Record.ending;
    Case.EndTime = Record.nanoseconds;
  }
  numberRuns(Cases, Starts);
  return Cases;
}

unsigned marksOf(llvm::StringRef Results, unsigned Number) {
  const size_t Offset = sizeof(fep_case_results) + Number;
  return Offset < Results.size() ? Results.bytes_begin()[Offset] : 0;
}

/// Whether the test opened the output of the run \p Events[0] before a later
/// run had ended with the same file as its output.
bool isOutputRead(llvm::ArrayRef<CaseEvent> Events, const Outcome &Whole) {
  const auto &[Record, Path] = Events.front();
  const auto Times = Whole.ReadBack.find(Path);
  if (Times == Whole.ReadBack.end())
    return false;
  const auto Read = llvm::lower_bound(Times->second, Record.nanoseconds);
  const auto *Next = std::ranges::find(Events.begin() + 1, Events.end(), Path,
                                       &CaseEvent::Name);
  return Read != Times->second.end() &&
         (Next == Events.end() || *Read < Next->Record.nanoseconds);
}

constexpr unsigned FailureMarks = FEP_CASE_FAILED | FEP_CASE_CRASHED;

bool blamesNoCase(llvm::StringRef Results) {
  // The number 0 is no case.
  return llvm::none_of(
      Results.substr(sizeof(fep_case_results) + 1),
      [](char Marks) { return Marks & (FailureMarks | FEP_CASE_OPEN); });
}

} // namespace

std::vector<AnnouncedCase> readCaseLog(llvm::StringRef Bytes) {
  const std::vector<CaseEvent> Events = caseEventsIn(Bytes);
  std::vector<AnnouncedCase> Cases = announcedCasesOf(Events);
  llvm::append_range(Cases, inferredCasesOf(Events));
  return Cases;
}

std::vector<fep_case_key> caseKeysOf(llvm::ArrayRef<AnnouncedCase> Cases) {
  std::vector<fep_case_key> Keys;
  for (const AnnouncedCase &Case : Cases)
    Keys.push_back({fep_case_digest(Case.Name.c_str()),
                    static_cast<uint32_t>(Keys.size() + 1), Case.Kind,
                    Case.Ending});
  std::ranges::sort(Keys, {}, &fep_case_key::digest);
  return Keys;
}

llvm::Expected<std::vector<fep_case_key>>
learnCaseKeys(Sandbox &Box, const Target &Program, const Test &Whole,
              llvm::ArrayRef<std::string> Names, uint64_t StackBytes) {
  std::vector<AnnouncedCase> Cases;
  for (const std::string &Name : Names)
    Cases.push_back({Name, FEP_TO_LEARN});
  const std::vector<fep_case_key> Asked = caseKeysOf(Cases);
  const std::string Log = Box.exchangeFolder() + "/" FEP_CASES_FILE;
  const auto Run = [&](bool IsWatched) -> llvm::Expected<SessionResult> {
    if (llvm::Error Problem = writeFile(Log, ""))
      return Problem;
    return runSession(Box, Program, Whole,
                      {.Mode = FEP_MUTANT,
                       .Cases = Asked,
                       .WatchesReads = IsWatched,
                       .StackBytes = StackBytes},
                      [&](const Running &Now, uint64_t) {
                        return Now.WallSeconds < Program.Caps.TimeoutSeconds;
                      });
  };
  llvm::Expected<SessionResult> Result = Run(true);
  // Watching may have disturbed it.
  if (Result && !Result->Run.Read)
    Result = Run(false);
  if (!Result)
    return Result.takeError();
  llvm::Expected<std::string> Bytes = readFile(Log);
  if (!Bytes)
    return Bytes.takeError();
  removeTree(Log);
  for (AnnouncedCase &Case : Cases)
    Case.Kind = FEP_ANNOUNCED;
  const std::vector<CaseEvent> Events = caseEventsIn(*Bytes);
  for (llvm::ArrayRef Rest = Events; !Rest.empty(); Rest = Rest.drop_front()) {
    const fep_case_record &Record = Rest.front().Record;
    if (Record.slot - 1U >= Cases.size())
      continue;
    AnnouncedCase &Case = Cases[Record.slot - 1];
    Case.Kind = static_cast<fep_case_kind>(Record.kind);
    Case.Ending |= Record.ending;
    if (Case.Kind == FEP_PROGRAM_RUN && !isOutputRead(Rest, Result->Run))
      Case.Ending = fep_without_output(Case.Ending);
  }
  return caseKeysOf(Cases);
}

bool hasCaseFailed(llvm::StringRef Results, unsigned Number) {
  const unsigned Marks = marksOf(Results, Number);
  return (Marks & FailureMarks) && !(Marks & FEP_CASE_INFERRED);
}

Verdict verdictOfCase(llvm::StringRef Results, unsigned Number, Verdict Whole) {
  if (Whole < Verdict::Survived)
    return Whole;
  const unsigned Marks = marksOf(Results, Number);
  if (!(Marks & FEP_CASE_BEGUN))
    return Verdict::NotRun;
  if (isKill(Whole) && (Marks & FailureMarks))
    return Marks & FEP_CASE_CRASHED ? Verdict::Crashed : Verdict::Different;
  if (Marks & FEP_CASE_OPEN)
    return Whole;
  if (!(Marks & (FEP_CASE_INFECTED | FailureMarks)))
    return Verdict::Uninfected;
  return isKill(Whole) && (Marks & FEP_CASE_INFERRED) &&
                 ((Marks & FEP_CASE_PARTLY_SEEN) || blamesNoCase(Results))
             ? Verdict::NotRun
             : Verdict::Survived;
}

llvm::Expected<std::vector<Verdict>>
judgeCasesStandAlone(Sandbox &Box, const Target &Program, const Test &Whole,
                     llvm::ArrayRef<fep_case_key> Keys, Watcher MayGoOn) {
  auto Result =
      runSession(Box, Program, Whole, {.Mode = FEP_MUTANT, .Cases = Keys},
                 [&](const Running &Now, uint64_t) { return MayGoOn(Now); });
  if (!Result)
    return Result.takeError();
  const Verdict OfWhole = judge(Outcome(), Result->Run);
  std::vector<Verdict> Verdicts;
  for (unsigned Number = 1; Number <= Keys.size(); ++Number) {
    const Verdict Own = verdictOfCase(Result->CaseResults, Number, OfWhole);
    Verdicts.push_back(Own == Verdict::Uninfected ? Verdict::Survived : Own);
  }
  Verdicts.push_back(OfWhole);
  return Verdicts;
}

} // namespace fep
