#include "engine/Survey.h"

#include "engine/ForkEngine.h"
#include "engine/SnapshotEngine.h"
#include "engine/Stack.h"
#include "engine/StagedSurvey.h"
#include "model/Results.h"
#include "sandbox/Judge.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "support/Progress.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cmath>
#include <csignal>
#include <fmt/core.h>
#include <set>
#include <unistd.h>

namespace fep {
namespace {

/// Packs a file of probes for sending: its size, and then the position of each
/// probe that is set.
std::string positionsIn(llvm::StringRef Probes) {
  std::vector<uint32_t> Numbers = {static_cast<uint32_t>(Probes.size())};
  for (size_t At = Probes.find('\1'); At != llvm::StringRef::npos;
       At = Probes.find('\1', At + 1))
    Numbers.push_back(At);
  return pack(Numbers);
}

llvm::BitVector probesAt(llvm::StringRef Positions) {
  std::vector<uint32_t> Numbers;
  unpack(Positions, Numbers);
  llvm::BitVector Probes(Numbers.front());
  for (const uint32_t At : llvm::drop_begin(Numbers))
    Probes.set(At);
  return Probes;
}

/// Reads the runtime's files from the exchange folder, and deletes those that
/// belong to one run. A unit's description stays, so that it is written only
/// once. \p Sent keeps it from being sent twice.
llvm::Expected<RuntimeFiles> collectAnswers(const Sandbox &Box,
                                            std::set<std::string> &Sent) {
  RuntimeFiles Found;
  std::error_code Problem;
  for (llvm::sys::fs::directory_iterator It(Box.exchangeFolder(), Problem), End;
       It != End && !Problem; It.increment(Problem)) {
    const std::string &Path = It->path();
    const llvm::StringRef Suffix = llvm::sys::path::extension(Path);
    const bool HasProbes =
        Suffix == FEP_PROBES_SUFFIX || Suffix == FEP_SLOTS_SUFFIX;
    const bool IsOfRun =
        HasProbes || llvm::sys::path::filename(Path) == FEP_CASES_FILE;
    if (Suffix.empty() || (!IsOfRun && !Sent.insert(Path).second))
      continue;
    llvm::Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    Found[llvm::sys::path::filename(Path).str()] =
        HasProbes ? positionsIn(*Bytes) : std::move(*Bytes);
    if (IsOfRun)
      Problem = llvm::sys::fs::remove(Path);
    if (Problem)
      break;
  }
  if (Problem)
    return llvm::createFileError(Box.exchangeFolder(), Problem);
  return Found;
}

llvm::Error checkEnded(const Outcome &Run, const Test &T, const Limits &Caps,
                       bool HasOtherTests) {
  const std::string Line =
      (T.isFromPool() ? "its line of the pool is: " : "it runs: ") + T.Line;
  const auto Notes = [&](const std::string &Limit) -> std::vector<std::string> {
    if (T.isFromPool())
      return {Line, "fix or remove it, or raise " + Limit};
    std::vector<std::string> All = {Line, "fix it, or raise " + Limit};
    if (HasOtherTests)
      All.emplace_back("or leave it out with --skip-tests");
    return All;
  };
  if (Run.Stopped)
    return broken(fmt::format("test '{}' does not end within {} s without any "
                              "mutant",
                              T.Name, Caps.TimeoutSeconds),
                  Notes("--timeout"));
  if (Run.Status.Signal == SIGXFSZ)
    return broken(fmt::format("test '{}' writes more than {} MB without any "
                              "mutant",
                              T.Name, Caps.OutputBytes >> 20),
                  Notes("--max-output"));
  return llvm::Error::success();
}

llvm::Expected<SessionResult> runOriginal(Sandbox &Box, const Target &Program,
                                          const Test &T,
                                          const SessionPlan &Plan) {
  // A budget counts the wait for a core too, which the run's own clock does
  // not.
  const Clock::time_point Start = Clock::now();
  return runSession(Box, Program, T, Plan, [&](const Running &Now, uint64_t) {
    return Now.WallSeconds < Program.Caps.TimeoutSeconds &&
           secondsSince(Start) < Program.SlowSeconds.value_or(HUGE_VAL);
  });
}

/// Runs the original, and repeats the run for as long as a larger stack may
/// help. Notes in \p Reference how much stack the test needs.
llvm::Expected<SessionResult> runWithStack(Sandbox &Box, const Target &Program,
                                           const Test &T, SessionPlan Plan,
                                           ReferenceRun &Reference,
                                           uint64_t MemoryLimit) {
  for (;;) {
    Plan.StackBytes = Reference.StackBytes;
    llvm::Expected<SessionResult> Result = runOriginal(Box, Program, T, Plan);
    if (!Result)
      return Result;
    const StackFit Fit =
        fitStack(Reference.StackBytes, Result->StackDepth, MemoryLimit);
    if (Fit == StackFit::Overflows && Result->Run.Status != ExitStatus())
      return broken(
          fmt::format(
              "test '{}' needs more than {} MB of stack without any mutant",
              T.Name, llvm::divideCeil(Result->StackDepth, 1 << 20)),
          {"measured code has larger frames, also where plain code makes a "
           "loop of a recursion",
           "raise --max-memory, or leave the test out if its recursion has no "
           "end"});
    if (Fit != StackFit::MayHaveOverflowed)
      return Result;
    ::unlink((Box.exchangeFolder() + "/" FEP_CASES_FILE).c_str());
  }
}

llvm::Error chooseEngine(Sandbox &Box, const Target &Program, const Test &T,
                         ReferenceRun &Reference) {
  if (Program.Fastest == Engine::Snapshot) {
    auto Doubt = trySnapshots(Box, Program, T, Reference);
    if (!Doubt)
      return Doubt.takeError();
    if (!*Doubt) {
      Reference.Fastest = Engine::Snapshot;
      return llvm::Error::success();
    }
    Reference.Reason = **Doubt;
  }
  bool CanSplit = false;
  if (Program.Fastest != Engine::Exec)
    if (llvm::Error Problem =
            canSplit(Box, Program, T, Reference).moveInto(CanSplit))
      return Problem;
  Reference.Fastest = CanSplit ? Engine::Fork : Engine::Exec;
  return llvm::Error::success();
}

/// How often a project's test runs with no mutant. A test that fails half the
/// time would pass three runs once in eight, so a quick test gets more. A case
/// gets only three: cases are many, and their whole programs were run already.
int runsOf(const Test &T, const ReferenceRun &Reference) {
  constexpr double Allowance = 0.25;
  return T.CaseOf ? 3
                  : static_cast<int>(std::clamp(
                        Allowance / Reference.Run.WallSeconds, 3.0, 20.0));
}

/// The first run of a test has all the memory that the machine can spare, as it
/// would without fep. The later ones show whether the limit changes it.
Target withoutMemoryLimit(Target Program) {
  uint64_t &Limit = Program.Caps.MemoryBytes;
  if (Limit != 0)
    Limit = std::max<uint64_t>(Limit, sysconf(_SC_PHYS_PAGES) *
                                          sysconf(_SC_PAGESIZE) / 2);
  return Program;
}

bool isAsRecorded(const SessionResult &Again, const ReferenceRun &Reference) {
  return judge(Reference.Run, Again.Run) == Verdict::Survived &&
         Again.Steps == Reference.Steps && Again.Tracks == Reference.Tracks;
}

/// Call this when the original has just differed from its first run. Fails if
/// the memory limit is the cause: if the original always differs with the
/// limit, and never without it.
llvm::Error checkMemoryLimit(Sandbox &Box, const Target &Program, const Test &T,
                             const ReferenceRun &Reference) {
  // A test with a random result matches that pattern once in a million.
  constexpr int Runs = 20;
  if (Program.Caps.MemoryBytes == 0)
    return llvm::Error::success();
  const Target Roomy = withoutMemoryLimit(Program);
  for (int Run = 0; Run < Runs; ++Run) {
    const bool HasRoom = Run % 2 == 0;
    auto Again =
        runOriginal(Box, HasRoom ? Roomy : Program, T,
                    {.Mode = FEP_MUTANT, .StackBytes = Reference.StackBytes});
    if (!Again)
      return Again.takeError();
    if (isAsRecorded(*Again, Reference) != HasRoom)
      return llvm::Error::success();
  }
  return broken(
      fmt::format("test '{}' needs more than {} MB without any mutant", T.Name,
                  Program.Caps.MemoryBytes >> 20),
      {"within that, it does not do what it does otherwise",
       "raise --max-memory, or give it 0 for no limit"});
}

/// Runs the original a few more times. Notes in \p Reference which engine can
/// serve the test, and whether the test fails or varies.
llvm::Error repeat(Sandbox &Box, const Target &Program, const Test &T,
                   ReferenceRun &Reference) {

  Reference.Fails = !T.isFromPool() && !T.Command.readsOutput() &&
                    Reference.Run.Status != ExitStatus();
  if (!Reference.Fails && Program.OnlyRecords)
    return llvm::Error::success();
  if (!Reference.Fails)
    if (llvm::Error Problem = chooseEngine(Box, Program, T, Reference))
      return Problem;
  const int Runs = T.isFromPool() ? 3 : runsOf(T, Reference);
  bool IsLimitCleared = Reference.Fails;
  for (int Run = Reference.Fastest == Engine::Exec ? 1 : 2; Run < Runs; ++Run) {
    auto Plain = runWithStack(Box, Program, T,
                              {.Mode = FEP_MUTANT,
                               .KeepsMessages = Reference.Fails,
                               .OpensFunctions = Run == 2},
                              Reference, Program.Caps.MemoryBytes);
    if (!Plain)
      return Plain.takeError();
    leaveOutVaryingFiles(Reference.Run, Plain->Run);
    if (!isAsRecorded(*Plain, Reference) &&
        !std::exchange(IsLimitCleared, true))
      if (llvm::Error Problem = checkMemoryLimit(Box, Program, T, Reference))
        return Problem;
    Reference.Run.Errors = std::move(Plain->Run.Errors);
    if (Reference.Fails
            ? Plain->Run.Status == ExitStatus()
            : judge(Reference.Run, Plain->Run) != Verdict::Survived) {
      Reference.SetAside = VaryingOriginal;
      Reference.Fails = false;
      break;
    }
  }
  return llvm::Error::success();
}

/// Learns which files a test reads, where no engine that splits has shown that.
/// Watching may disturb the run, so the test is not set aside if it differs.
llvm::Error watch(Sandbox &Box, const Target &Program, const Test &T,
                  ReferenceRun &Reference) {
  auto Watched = runWatched(
      Box, Program, T, {.Mode = FEP_MUTANT, .StackBytes = Reference.StackBytes},
      [&](const Running &Now, uint64_t) {
        return Now.WallSeconds < Program.Caps.TimeoutSeconds;
      });
  if (!Watched)
    return Watched.takeError();
  Reference.Read = std::move(Watched->Run.Read);
  leaveOutVaryingFiles(Reference.Run, Watched->Run);
  if (Reference.SetAside.empty() &&
      judge(Reference.Run, Watched->Run) != Verdict::Survived)
    Reference.Read.reset();
  return llvm::Error::success();
}

/// Calls \p Transfer with the fields of \p Reference that a worker sends back,
/// so that packing and unpacking use one list.
auto withFields(auto Transfer, ReferenceRun &Reference) {
  Outcome &Run = Reference.Run;
  return Transfer(Run.Status.Code, Run.Status.Signal, Run.Output, Run.Errors,
                  Run.Files, Run.IsSkipped, Run.WallSeconds, Reference.Steps,
                  Reference.StackBytes, Reference.Fastest, Reference.Reason,
                  Reference.SetAside, Reference.Fails, Reference.Tracks,
                  Reference.Read, Reference.RefusedCall,
                  Reference.UsesValgrind);
}

/// Records the test's history. If no later run will show what the test reads,
/// this run is watched. It is repeated unwatched if watching may have disturbed
/// it.
llvm::Expected<SessionResult> runRecorder(Sandbox &Box, const Target &Program,
                                          const Test &T,
                                          ReferenceRun &Reference) {
  const auto Run = [&](bool IsWatched) {
    return runWithStack(Box, withoutMemoryLimit(Program), T,
                        {.Mode = FEP_RECORD, .WatchesReads = IsWatched},
                        Reference, Program.Caps.MemoryBytes);
  };
  llvm::Expected<SessionResult> First = Run(Program.OnlyRecords);
  if (!First || !Program.OnlyRecords || First->Run.Stopped)
    return First;
  Reference.Read = std::move(First->Run.Read);
  if (Reference.Read)
    return First;
  std::set<std::string> NotSent;
  if (llvm::Error Problem = collectAnswers(Box, NotSent).takeError())
    return Problem;
  return Run(false);
}

SurveyNote noteOf(SurveyNote::Stage Reached, RuntimeFiles Files,
                  ReferenceRun Reference) {
  return {
      Reference.Fails ? SurveyNote::Void : Reached, std::move(Files),
      withFields([](auto &...Fields) { return pack(Fields...); }, Reference)};
}

/// What \p Note says, apart from its files.
ReferenceRun fieldsOf(const SurveyNote &Note) {
  ReferenceRun Reference;
  withFields([&](auto &...Fields) { unpack(Note.Fields, Fields...); },
             Reference);
  return Reference;
}

SurveyNote putLast(SurveyNote::Stage Reached, double AfterSeconds) {
  ReferenceRun Reference;
  Reference.SetAside = PutLast;
  Reference.Run.WallSeconds = AfterSeconds;
  return noteOf(Reached, {}, std::move(Reference));
}

/// Makes the runs that follow a test's history. \p KnowsReads says that the
/// history was watched.
llvm::Error checkOriginal(Sandbox &Box, const Target &Program, const Test &T,
                          ReferenceRun &Reference, bool KnowsReads) {
  if (llvm::Error Problem = repeat(Box, Program, T, Reference))
    return Problem;
  return Reference.Fastest == Engine::Exec && !KnowsReads
             ? watch(Box, Program, T, Reference)
             : llvm::Error::success();
}

/// What a worker carries from one test to the next.
struct SurveyWorker {
  /// See `collectAnswers`.
  std::set<std::string> Sent;
  /// How many tests it has stopped for being slow.
  int Stops = 0;
};

/// \p SlowSeconds is how long the first run may take before the test is put
/// last.
llvm::Expected<SurveyNote> record(Sandbox &Box, const Target &Program,
                                  const Test &T,
                                  std::optional<double> SlowSeconds,
                                  bool HasOtherTests, SurveyWorker &Own) {
  ReferenceRun Reference;
  Target Hasty = Program;
  Hasty.SlowSeconds = SlowSeconds;
  auto First = runRecorder(Box, Hasty, T, Reference);
  if (!First)
    return First.takeError();
  if (First->Run.Stopped && SlowSeconds) {
    std::set<std::string> NotSent;
    if (llvm::Error Problem = collectAnswers(Box, NotSent).takeError())
      return Problem;
    ++Own.Stops;
    return putLast(SurveyNote::Stopped, *SlowSeconds);
  }
  // The test may be waiting for something that the sandbox kept from it. A
  // brief watched run reports such a hindrance.
  if (First->Run.Stopped) {
    Target Brief = Program;
    Brief.Caps.TimeoutSeconds = std::min(Program.Caps.TimeoutSeconds, 2.0);
    if (ReferenceRun Unused; llvm::Error Problem = watch(Box, Brief, T, Unused))
      return Problem;
  }
  if (llvm::Error Problem =
          checkEnded(First->Run, T, Program.Caps, HasOtherTests))
    return Problem;
  llvm::Expected<RuntimeFiles> Files = collectAnswers(Box, Own.Sent);
  if (!Files)
    return Files.takeError();
  Reference.Run = std::move(First->Run);
  Reference.Steps = First->Steps;
  Reference.UsesValgrind = First->MetValgrind;
  Reference.Tracks = std::move(First->Tracks);
  if (llvm::Error Problem =
          checkOriginal(Box, Program, T, Reference, Program.OnlyRecords))
    return Problem;
  // A watched run is granted what the sandbox refuses to other runs, and only
  // a whole survey shows whether that matters.
  const SurveyNote::Stage Reached =
      !Program.OnlyRecords || !Reference.takesPart() ? SurveyNote::Checked
      : Reference.Run.Hindered                       ? SurveyNote::Void
                                                     : SurveyNote::Recorded;
  return noteOf(Reached, std::move(*Files), std::move(Reference));
}

/// How long the first run of a test may take before the test is put last.
/// \p Earlier is the note on a run that was stopped, or null.
double slowLimit(double Usual, Clock::time_point LastStart,
                 const SurveyNote *Earlier, const SurveyWorker &Own) {
  constexpr double LeastGrowth = 1.5, Growth = 3;
  const double Left = -secondsSince(LastStart);
  // A few slow tests must not keep the quick ones from their turn.
  if (!Earlier)
    return Left > 0 ? Usual / std::pow(Growth, std::min(Own.Stops, 2)) : 0;
  const double Tried = fieldsOf(*Earlier).Run.WallSeconds;
  const double Limit = std::min(std::max(Usual, Growth * Tried), Left);
  return Limit >= LeastGrowth * Tried ? Limit : 0;
}

/// Takes the survey of \p T on from the note \p Earlier, which may be null.
llvm::Expected<SurveyNote> advance(Sandbox &Box, Target Program, const Test &T,
                                   const SurveyNote *Earlier,
                                   const SurveyOptions &Options,
                                   SurveyWorker &Own) {
  std::optional<double> Limit = std::exchange(Program.SlowSeconds, {});
  if (Earlier && Earlier->Reached == SurveyNote::Recorded) {
    ReferenceRun Reference = fieldsOf(*Earlier);
    if (llvm::Error Problem = checkOriginal(Box, Program, T, Reference,
                                            Reference.Read.has_value()))
      return Problem;
    return noteOf(SurveyNote::Checked, Earlier->Files, std::move(Reference));
  }
  if (Limit && Options.LastStart)
    Limit = slowLimit(*Limit, *Options.LastStart, Earlier, Own);
  if (Limit == 0.0)
    return putLast(SurveyNote::Void, 0);
  if (Limit >= Program.Caps.TimeoutSeconds)
    Limit.reset();
  return record(Box, Program, T, Limit, Options.HasOtherTests, Own);
}

/// Gives each announced case the probes that are set in its slots. The whole
/// test gets the probes of all slots.
void addCases(const RuntimeFiles &Files, ReferenceRun &Reference) {
  std::map<uint32_t, size_t> CaseOfSlot;
  const auto Log = Files.find(FEP_CASES_FILE);
  for (AnnouncedCase &Case :
       readCaseLog(Log == Files.end() ? "" : llvm::StringRef(Log->second))) {
    for (const uint32_t Slot : Case.Slots)
      CaseOfSlot[Slot] = Reference.Announced.size();
    Reference.Announced.emplace_back(std::move(Case), ProbeSets());
  }
  for (const auto &[Name, Bytes] : Files) {
    const auto [KeyDigits, FileDigits] = llvm::sys::path::stem(Name).split('-');
    uint64_t Key = 0;
    uint32_t File = 0;
    if (KeyDigits.getAsInteger(16, Key) || FileDigits.getAsInteger(16, File))
      continue;
    llvm::BitVector &Whole = Reference.Probes[Key];
    const llvm::BitVector Slots = probesAt(Bytes);
    const unsigned Stride = Slots.size() / FEP_SLOTS_PER_FILE;
    for (const unsigned Position : Slots.set_bits()) {
      const unsigned Probe = Position % Stride;
      if (Probe >= Whole.size())
        continue;
      Whole.set(Probe);
      const auto Case =
          CaseOfSlot.find(File * FEP_SLOTS_PER_FILE + Position / Stride);
      if (Case != CaseOfSlot.end())
        Reference.Announced[Case->second]
            .second.try_emplace(Key, Whole.size())
            .first->second.set(Probe);
    }
  }
}

/// The key of the unit that the file \p Name is about, unless the file is one
/// of slots or the log of cases.
std::optional<uint64_t> unitOfFile(llvm::StringRef Name) {
  uint64_t Key = 0;
  return llvm::sys::path::stem(Name).getAsInteger(16, Key) ? std::nullopt
                                                           : std::optional(Key);
}

/// Moves the descriptions of units out of \p Files.
RuntimeFiles takeDescriptions(RuntimeFiles &Files) {
  RuntimeFiles Taken;
  for (auto &[Name, Bytes] : llvm::make_early_inc_range(Files))
    if (unitOfFile(Name) && !Name.ends_with(FEP_PROBES_SUFFIX))
      Taken.insert(Files.extract(Name));
  return Taken;
}

ReferenceRun referenceOf(const SurveyNote &Note) {
  ReferenceRun Reference = fieldsOf(Note);
  for (const auto &[Name, Bytes] : Note.Files)
    if (const std::optional<uint64_t> Key = unitOfFile(Name))
      Reference.Probes[*Key] = probesAt(Bytes);
  addCases(Note.Files, Reference);
  return Reference;
}

void setUnits(Survey &Into, std::map<uint64_t, Unit> Units) {
  Into.Keys.clear();
  Into.Units.clear();
  llvm::append_range(Into.Keys, llvm::make_first_range(Units));
  std::ranges::stable_sort(Into.Keys, {}, [&](uint64_t Key) {
    return llvm::StringRef(Units[Key].Source.Path);
  });
  for (const uint64_t Key : Into.Keys)
    Into.Units.push_back(std::move(Units[Key]));
}

class Surveyor {
public:
  Surveyor(const Target &Program, llvm::ArrayRef<Test> Tests,
           const SurveyOptions &Options)
      : Program(Program), Tests(Tests), Options(Options),
        Memory(Options.Memory) {
    Result.References.resize(Tests.size());
  }

  llvm::Expected<Survey> run(const WorkerSetup &Workers) {
    if (llvm::Error Problem = recall())
      return Problem;
    SurveyWorker Own;
    size_t Answered = 0;
    const bool HasHistories = llvm::any_of(Open, [](const Job &Each) {
      return Each.Earlier && Each.Earlier->Reached == SurveyNote::Recorded;
    });
    Progress Shown(HasHistories ? "Checking the tests" : "Recording histories",
                   Open.size(), "tests");
    if (llvm::Error Problem = runJobs(
            Workers, Open.size(),
            [&](Sandbox &Box, size_t At) -> llvm::Expected<std::string> {
              auto Note = advance(Box, Program, Tests[Open[At].Test],
                                  Open[At].Earlier, Options, Own);
              if (!Note)
                return Note.takeError();
              return pack(*Note);
            },
            [&](size_t At, llvm::StringRef Reply) {
              Shown.advance();
              ++Answered;
              return receive(Open[At].Test, Reply);
            }))
      return Problem;
    if (Answered < Open.size())
      return llvm::make_error<OutOfTime>(FirstRuns);
    setUnits(Result, std::move(Units));
    return std::move(Result);
  }

private:
  struct Job {
    size_t Test;
    const SurveyNote *Earlier;
  };

  /// Takes the notes that leave nothing to do, and lists the other tests.
  llvm::Error recall() {
    const SurveyNote::Stage Wanted =
        Program.OnlyRecords ? SurveyNote::Recorded : SurveyNote::Checked;
    for (const auto &[Index, T] : llvm::enumerate(Tests)) {
      const SurveyNote *Note = Memory ? Memory->recall(T) : nullptr;
      if (!Note || Note->Reached < Wanted)
        Open.push_back({Index, Note});
      else if (llvm::Error Problem = take(Index, referenceOf(*Note)))
        return Problem;
    }
    // A test that has been too slow must not take the time of the others.
    std::ranges::stable_sort(Open, {}, [](const Job &Each) {
      return Each.Earlier && Each.Earlier->Reached == SurveyNote::Stopped
                 ? fieldsOf(*Each.Earlier).Run.WallSeconds
                 : 0;
    });
    return llvm::Error::success();
  }

  llvm::Error addUnits(const RuntimeFiles &Descriptions) {
    for (const auto &[Name, Bytes] : Descriptions) {
      const auto [Place, IsNew] =
          Units.try_emplace(unitOfFile(Name).value_or(0));
      if (IsNew)
        if (llvm::Error Problem = decodeUnit(Bytes).moveInto(Place->second))
          return Problem;
      Place->second.Command.InSharedObject |= Name.ends_with(FEP_SHARED_SUFFIX);
    }
    return llvm::Error::success();
  }

  llvm::Error take(size_t Test, ReferenceRun Found) {
    for (const uint64_t Key : llvm::make_first_range(Found.Probes))
      if (Memory && Recalled.insert(Key).second)
        if (llvm::Error Problem = addUnits(Memory->descriptionsOf(Key)))
          return Problem;
    Found.Run.Output.spill();
    Result.References[Test] = std::move(Found);
    return Options.OnAnswer ? Options.OnAnswer(Result.References[Test])
                            : llvm::Error::success();
  }

  llvm::Error receive(size_t Test, llvm::StringRef Reply) {
    SurveyNote Note;
    unpack(Reply, Note);
    const RuntimeFiles Descriptions = takeDescriptions(Note.Files);
    if (llvm::Error Problem = addUnits(Descriptions))
      return Problem;
    ReferenceRun Found = referenceOf(Note);
    if (!Memory)
      return take(Test, std::move(Found));
    for (const auto &[Name, Bytes] : Descriptions)
      if (llvm::Error Problem = Memory->keepDescription(Name, Bytes))
        return Problem;
    if (Note.Reached != SurveyNote::Void)
      if (llvm::Error Problem = Memory->keep(Tests[Test], Note, Found))
        return Problem;
    return take(Test, std::move(Found));
  }

  const Target &Program;
  llvm::ArrayRef<Test> Tests;
  const SurveyOptions &Options;
  SurveyMemory *Memory;
  std::vector<Job> Open;
  Survey Result;
  std::map<uint64_t, Unit> Units;
  /// The units whose descriptions were asked of `Memory`.
  std::set<uint64_t> Recalled;
};

} // namespace

llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers,
                              const SurveyOptions &Options) {
  return Surveyor(Program, Tests, Options).run(Workers);
}

llvm::Expected<Survey> survey(const Target &Program, llvm::ArrayRef<Test> Tests,
                              const WorkerSetup &Workers) {
  return survey(Program, Tests, Workers, {});
}

void Survey::takeUnitsOf(Survey &Other) {
  std::map<uint64_t, Unit> All;
  for (Survey *Each : {this, &Other})
    for (auto [Key, U] : llvm::zip_equal(Each->Keys, Each->Units)) {
      const bool IsShared = U.Command.InSharedObject;
      All.try_emplace(Key, std::move(U)).first->second.Command.InSharedObject |=
          IsShared;
    }
  setUnits(*this, std::move(All));
}

} // namespace fep
