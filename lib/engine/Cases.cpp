#include "engine/Cases.h"

#include "sandbox/Judge.h"
#include "llvm/ADT/StringMap.h"
#include <algorithm>
#include <cstring>

namespace fep {

std::vector<AnnouncedCase> readCaseLog(llvm::StringRef Bytes) {
  struct Opening {
    fep_case_record Start;
    std::string Name;
  };
  std::map<uint32_t, Opening> BySlot;
  std::vector<AnnouncedCase> Cases;
  llvm::StringMap<size_t> ByName;
  const auto End = [&](const Opening &Open, const fep_case_record &Last) {
    const auto [Entry, IsNew] = ByName.try_emplace(Open.Name, Cases.size());
    if (IsNew)
      Cases.push_back({Open.Name, Last.is_of_googletest != 0});
    AnnouncedCase &Case = Cases[Entry->second];
    Case.Fails |= Last.event != FEP_CASE_PASSES;
    Case.Steps += Open.Start.fuel - Last.fuel;
    Case.Seconds +=
        static_cast<double>(Last.nanoseconds - Open.Start.nanoseconds) / 1e9;
    if (Open.Start.slot != 0)
      Case.Slots.push_back(Open.Start.slot);
  };

  while (Bytes.size() >= sizeof(fep_case_record)) {
    fep_case_record Record;
    std::memcpy(&Record, Bytes.data(), sizeof Record);
    const std::string Name =
        Bytes.substr(sizeof Record, Record.name_size).str();
    Bytes = Bytes.substr(sizeof Record).substr(Record.name_size);
    if (Record.event < FEP_CASE_PASSES) {
      BySlot.try_emplace(Record.slot, Opening{Record, ""}).first->second.Name =
          Name;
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

std::vector<fep_case_key> caseKeysOf(llvm::ArrayRef<std::string> Names) {
  std::vector<fep_case_key> Keys;
  for (const std::string &Name : Names)
    Keys.push_back({fep_case_digest(Name.c_str()), Keys.size() + 1});
  std::ranges::sort(Keys, {}, &fep_case_key::digest);
  return Keys;
}

static unsigned marksOf(llvm::StringRef Results, unsigned Number) {
  const size_t Offset = sizeof(fep_case_results) + Number;
  return Offset < Results.size() ? Results.bytes_begin()[Offset] : 0;
}

bool hasCaseFailed(llvm::StringRef Results, unsigned Number) {
  return marksOf(Results, Number) & (FEP_CASE_FAILED | FEP_CASE_CRASHED);
}

Verdict verdictOfCase(llvm::StringRef Results, unsigned Number, Verdict Whole) {
  if (Whole < Verdict::Survived)
    return Whole;
  const unsigned Marks = marksOf(Results, Number);
  if (!(Marks & FEP_CASE_BEGUN))
    return Verdict::NotRun;
  if (isKill(Whole) && hasCaseFailed(Results, Number))
    return Marks & FEP_CASE_CRASHED ? Verdict::Crashed : Verdict::Different;
  if (Marks & FEP_CASE_OPEN)
    return Whole;
  return Marks == FEP_CASE_BEGUN ? Verdict::Uninfected : Verdict::Survived;
}

llvm::Expected<std::vector<Verdict>>
judgeCasesStandAlone(Sandbox &Box, const Launch &How, const Test &Whole,
                     llvm::ArrayRef<std::string> Names, Watcher MayGoOn) {
  Test Adapted = Whole;
  llvm::append_range(Adapted.Command.Environment, How.Environment);
  const std::vector<fep_case_key> Keys = caseKeysOf(Names);
  const Target Program = {How.Executable, How.Name, How.Caps};
  auto Result =
      runSession(Box, Program, Adapted, {.Mode = FEP_MUTANT, .Cases = Keys},
                 [&](const Running &Now, uint64_t) { return MayGoOn(Now); });
  if (!Result)
    return Result.takeError();
  const Verdict OfWhole = judge(Outcome(), Result->Run);
  std::vector<Verdict> Verdicts;
  for (unsigned Number = 1; Number <= Names.size(); ++Number) {
    const Verdict Own = verdictOfCase(Result->CaseResults, Number, OfWhole);
    Verdicts.push_back(Own == Verdict::Uninfected ? Verdict::Survived : Own);
  }
  Verdicts.push_back(OfWhole);
  return Verdicts;
}

} // namespace fep
