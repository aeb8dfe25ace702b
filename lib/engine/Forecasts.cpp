#include "engine/Forecasts.h"

#include "contract/architecture.h"
#include "engine/ExecEngine.h"
#include "engine/Shortcuts.h"
#include "engine/SnapshotReport.h"
#include "engine/Timekeeping.h"
#include "sandbox/Judge.h"

namespace fep {
namespace {

/// Forecasting costs about two runs of the test, so it needs this many mutants
/// whose runs it could spare.
constexpr size_t LeastToForecast = 3;

/// What the forecasts have shown of one mutant, as far as the process in which
/// it last differed from a leader.
struct Course {
  /// Its steps in the settled runs, and in the others.
  int64_t SettledSteps = 0, OtherSteps = 0;
  bool HasParted = false;
  /// The marks that it gave the cases, as the bytes of a `fep_case_results`.
  std::string Marks = {};
};

struct Party {
  /// Sorted. The first leads, unless the original does.
  std::vector<unsigned> Members;
  /// How many measured processes there are, as far as the one that set the
  /// party apart.
  size_t Processes = 0;
  /// How many runs of each name lie among those. A name is left out if a later
  /// run has it too, since two such runs could be mistaken for each other.
  std::map<uint64_t, int64_t> Settled = {};
  /// Each process could be forecast.
  bool IsWhollyForecast = true;
  /// Its only member has outgrown the snapshot engine.
  bool IsHungry = false;
};

/// One run of the test, with the forecasts of a party.
struct ForecastRun {
  SessionResult Real;
  std::vector<SnapshotReport> Reports = {};
  /// For each member, the index of one of its entries.
  std::map<unsigned, size_t> EntryOf = {};
  /// The members that a process has marked as unlike the leader.
  std::set<unsigned> Marked = {};
  std::optional<unsigned> Leader = {};

  fep_ending endingOf(std::optional<unsigned> Member,
                      const SnapshotReport &Report) const {
    return Member ? fep_ending_or(Report.Endings[EntryOf.at(*Member)],
                                  Report.original)
                  : Report.original;
  }
  bool isWhole() const { return Reports.size() == Real.MeasuredProcesses; }
};

bool isHungry(fep_ending Ending) {
  return Ending.kind == FEP_UNSURE &&
         (Ending.value == FEP_NO_ROOM || Ending.value == FEP_STUCK);
}

void addMarks(std::string &Marks, const SnapshotReport &Report,
              fep_ending Ending) {
  if (Ending.case_results >= Report.CaseResults.size())
    return;
  const std::string &More = Report.CaseResults[Ending.case_results];
  Marks.resize(More.size());
  for (auto [Mark, Other] : llvm::zip_equal(Marks, More))
    Mark = static_cast<char>(Mark | Other);
}

/// A forecast has the marks of the cases within its process. The others, such
/// as a script's runs, have only their infections from it, and the rest from
/// the leader's real run.
std::string mergeMarks(std::string Real, llvm::StringRef Own,
                       llvm::StringRef OfLeader) {
  for (auto [Index, Mark] : llvm::enumerate(Real)) {
    const auto At = [&, Index = Index](llvm::StringRef Marks) {
      return Index < Marks.size() ? Marks[Index] : 0;
    };
    const bool IsWithin = (At(Own) | At(OfLeader)) & FEP_CASE_BEGUN;
    Mark =
        static_cast<char>(At(Own) | (IsWithin ? 0 : Mark & ~FEP_CASE_INFECTED));
  }
  return Real;
}

/// The marks of a script's runs when the last of \p Reports has not ended.
std::string marksAtHang(llvm::ArrayRef<SnapshotReport> Reports, size_t Cases) {
  std::string Marks(fep_case_results_size(Cases), 0);
  for (const SnapshotReport &Report : Reports)
    if (Report.own_case - 1 < Cases)
      Marks[sizeof(fep_case_results) + Report.own_case] =
          static_cast<char>(FEP_CASE_BEGUN | FEP_CASE_INFERRED |
                            (&Report == &Reports.back() ? FEP_CASE_OPEN : 0));
  return Marks;
}

class Forecaster {
public:
  Forecaster(const TestJob &On, llvm::ArrayRef<unsigned> Mutants)
      : On(On), Mutants(Mutants), Result{std::vector<Ruling>(Mutants.size())} {}

  /// Returns nothing if the original does not go as forecast.
  llvm::Expected<std::optional<Rulings>> judgeAll() {
    llvm::Expected<bool> Holds = forecast({Mutants}, nullptr);
    if (!Holds)
      return Holds.takeError();
    if (!*Holds)
      return std::nullopt;
    while (!Waiting.empty()) {
      Party Next = std::move(Waiting.back());
      Waiting.pop_back();
      if (llvm::Error Problem = judgeParty(std::move(Next)))
        return Problem;
    }
    printShortcutCount(
        On.Program, On.Input, FEP_MAKE_FORECASTS,
        std::ranges::count(Result.Each, true, &Ruling::IsForecast));
    return std::move(Result);
  }

private:
  void rule(unsigned Mutant, Ruling Found, std::string CaseResults) {
    Found.CaseResults = Result.CaseResults.size();
    Result.CaseResults.push_back(std::move(CaseResults));
    Result.Each[llvm::lower_bound(Mutants, Mutant) - Mutants.begin()] = Found;
  }

  void follow(unsigned Member, Ruling OfLeader, const SessionResult &Real,
              llvm::StringRef LeadersMarks) {
    const Course &Own = Courses[Member];
    rule(Member,
         {.Cell = Own.HasParted ? OfLeader.Cell : Verdict::Uninfected,
          .IsTimeless = OfLeader.IsTimeless,
          .IsForecast = true},
         mergeMarks(Real.CaseResults, Own.Marks, LeadersMarks));
    On.noteReads(Real.Run, Member);
    for (const uint16_t Track : Real.Tracks)
      if (!llvm::binary_search(On.Reference.Tracks, Track))
        On.noteExtraCall(Member, Track);
  }

  llvm::Error judgeParty(Party Some) {
    const unsigned Leader = Some.Members.front();
    if (Some.IsHungry && !ForHungry)
      if (llvm::Error Problem = targetForHungry(On).moveInto(ForHungry))
        return Problem;
    llvm::Expected<MutantRun> Led =
        executeMutant(On.with(Some.IsHungry ? *ForHungry : On.Program), Leader);
    if (!Led)
      return Led.takeError();
    ++Result.Runs;
    const SessionResult &Real = Led->Session;
    rule(Leader, Led->Found, Real.CaseResults);
    const bool HasEnded = Led->Found.Cell != Verdict::NotRun &&
                          Led->Found.Cell != Verdict::TimedOut;
    const Course &Own = Courses[Leader];
    if (HasEnded && Real.MeasuredProcesses == Some.Processes &&
        static_cast<int64_t>(Real.Steps) == Own.SettledSteps + Own.OtherSteps) {
      for (const unsigned Member : llvm::drop_begin(Some.Members))
        follow(Member, Led->Found, Real, Own.Marks);
      return llvm::Error::success();
    }
    if (HasEnded && Some.IsWhollyForecast &&
        Some.Members.size() > LeastToForecast) {
      llvm::Expected<bool> Holds = forecast(Some, &*Led);
      if (!Holds || *Holds)
        return Holds.takeError();
      Some.IsWhollyForecast = false;
    }
    Some.Members.erase(Some.Members.begin());
    if (!Some.Members.empty())
      Waiting.push_back(std::move(Some));
    return llvm::Error::success();
  }

  /// Returns nothing if the log is damaged.
  llvm::Expected<std::optional<ForecastRun>> runWith(const Party &Some,
                                                     bool HasLeader) {
    const std::vector<uint32_t> Entries = On.Variants.entriesOf(Some.Members);
    const std::vector<uint32_t> Leader = On.Variants.entriesOf(
        llvm::ArrayRef(Some.Members).take_front(HasLeader));
    std::vector<fep_settled_run> Settled;
    for (const auto [Name, Count] : Some.Settled)
      Settled.push_back({Name, Count});
    SessionPlan Plan = On.Variants.plan(FEP_FORECAST, Entries);
    Plan.Leader = Leader;
    Plan.SettledRuns = Settled;
    Plan.WatchesReads = On.Reference.Read.has_value();
    const Test &Command = quickestRoad(On).Command;
    auto Logged = runLogged(On.Box, On.Program, Command, On.Reference, Plan);
    // Watching may have disturbed it.
    if (Logged && std::exchange(Plan.WatchesReads, false) && !Logged->Run.Read)
      Logged = runLogged(On.Box, On.Program, Command, On.Reference, Plan);
    if (!Logged)
      return Logged.takeError();

    ForecastRun Run = {static_cast<SessionResult &&>(*Logged)};
    if (HasLeader)
      Run.Leader = Some.Members.front();
    for (const auto [Index, Entry, Now] :
         llvm::enumerate(Entries, Run.Real.Entries)) {
      Run.EntryOf[On.Variants.mutantOf(Entry)] = Index;
      if (Now & FEP_VARIANT_PARTED)
        Run.Marked.insert(On.Variants.mutantOf(Entry));
    }
    for (llvm::StringRef Log = Logged->Log; !Log.empty();) {
      auto Report = takeReport(Log, Entries.size(), On.Reference);
      if (!Report || Report->original.kind == FEP_UNSURE ||
          !On.noteExtraCalls(Report->ExtraCalls, Entries))
        return std::nullopt;
      Result.ForecastRuns += Report->runs;
      printShortcutCounts(On.Program, On.Input, *Report);
      Run.Reports.push_back(std::move(*Report));
    }
    return Run;
  }

  /// Whether the real processes went as forecast, and the test as \p Usual.
  bool holds(const ForecastRun &Run, const Outcome &Usual) const {
    const SessionResult &Real = Run.Real;
    if (Real.DefiedForecast || Real.MetUnknownUnit ||
        judge(Usual, Real.Run, Real.OutOfSteps) != Verdict::Survived)
      return false;
    uint64_t Steps = 0;
    for (const SnapshotReport &Report : Run.Reports)
      Steps += Run.endingOf(Run.Leader, Report).steps;
    if (Run.isWhole() && Steps == Real.Steps)
      return true;
    // The steps say nothing if some are not forecast, or if they vary anyway,
    // as with a random seed.
    return !Run.Leader && (!Run.isWhole() || Real.Steps != On.Reference.Steps);
  }

  /// Forecasts \p Some beside the original, or beside its leader, whose run is
  /// \p Led. Gives each member a verdict or a new party, unless it returns
  /// false.
  llvm::Expected<bool> forecast(const Party &Some, const MutantRun *Led) {
    std::optional<ForecastRun> Run;
    if (llvm::Error Problem = runWith(Some, Led).moveInto(Run))
      return Problem;
    if (!Run ||
        !holds(*Run, Led ? Led->Session.Run : quickestRoad(On).Original))
      return false;

    std::string LeadersMarks;
    for (const SnapshotReport &Report : Run->Reports) {
      addMarks(LeadersMarks, Report, Run->endingOf(Run->Leader, Report));
      // A member that does not part here calls what the original does on the
      // leader's files.
      for (const fep_extra_call Call : Report.ExtraCalls)
        for (const unsigned Member :
             llvm::ArrayRef(Some.Members).take_front(Led ? SIZE_MAX : 0))
          On.noteExtraCall(Member, Call.track);
    }
    On.noteReads(Run->Real.Run, Some.Members);
    Parties Fresh;
    for (const unsigned Member : llvm::drop_begin(Some.Members, Led != nullptr))
      if (!divert(Member, Some, *Run, Fresh))
        follow(Member, Led ? Led->Found : Ruling{Verdict::Survived},
               Led ? Led->Session : Run->Real, LeadersMarks);
    for (Party &Each : llvm::make_second_range(Fresh))
      Waiting.push_back(std::move(Each));
    return true;
  }

  /// By the index of a report, and the ending there.
  using Parties =
      std::map<std::tuple<size_t, unsigned, unsigned, uint64_t>, Party>;

  /// Follows \p Member through the forecasts, until it is unlike the leader.
  /// Returns false if it never is.
  bool divert(unsigned Member, const Party &From, const ForecastRun &Run,
              Parties &Fresh) {
    Course &Own = Courses[Member];
    for (const auto [Index, Report] : llvm::enumerate(Run.Reports)) {
      if (Report.is_settled)
        continue;
      const fep_ending Ending = Run.endingOf(Member, Report);
      // A process that was not forecast may be one that stops those which hang.
      const bool MayBeStopped =
          Ending.changes || (On.Program.GivesRoom && !Run.isWhole());
      if (Ending.kind == FEP_UNSURE || Ending.kind == FEP_LEFT_OUT ||
          (fep_is_hang(Ending) && MayBeStopped))
        return runAlone(Member, isHungry(Ending));
      Own.HasParted |=
          Report.Endings[Run.EntryOf.at(Member)].kind != FEP_NEVER_PARTED;
      addMarks(Own.Marks, Report, Ending);
      if (fep_ends_alike(Ending, Run.endingOf(Run.Leader, Report)))
        continue;
      if (fep_is_hang(Ending)) {
        const auto Begun = llvm::ArrayRef(Run.Reports).take_front(Index + 1);
        rule(Member, {.Cell = Verdict::TimedOut, .IsForecast = true},
             mergeMarks(marksAtHang(Begun, On.Reference.CaseKeys.size()),
                        Own.Marks, ""));
        return true;
      }
      Party &To = Fresh[{Index, Ending.kind, Ending.value, Ending.changes}];
      if (To.Members.empty())
        To = partyAt(Index, From, Run);
      join(Member, To, Run);
      return true;
    }
    return Run.Marked.contains(Member) && runAlone(Member);
  }

  bool runAlone(unsigned Member, bool IsHungry = false) {
    Waiting.push_back({.Members = {Member}, .IsHungry = IsHungry});
    return true;
  }

  /// A party with no members yet, set apart by the report \p Index.
  static Party partyAt(size_t Index, const Party &From,
                       const ForecastRun &Run) {
    Party Fresh = {{}, Index + 1, {}, Run.isWhole()};
    const llvm::ArrayRef Reports = Run.Reports;
    for (const SnapshotReport &Report : Reports.take_front(Index + 1))
      ++Fresh.Settled[Report.run_name];
    for (const SnapshotReport &Report : Reports.drop_front(Index + 1))
      Fresh.Settled.erase(Report.run_name);
    Fresh.Settled.insert(From.Settled.begin(), From.Settled.end());
    return Fresh;
  }

  void join(unsigned Member, Party &To, const ForecastRun &Run) {
    To.Members.push_back(Member);
    Course &Own = Courses[Member];
    Own.OtherSteps = 0;
    // Those that were settled before come first among the runs of their name.
    std::map<uint64_t, int64_t> Left = To.Settled;
    for (const SnapshotReport &Report :
         llvm::ArrayRef(Run.Reports).take_front(To.Processes)) {
      const bool IsSettled = Left[Report.run_name]-- > 0;
      if (!Report.is_settled)
        (IsSettled ? Own.SettledSteps : Own.OtherSteps) +=
            Run.endingOf(Member, Report).steps;
    }
  }

  const TestJob &On;
  const llvm::ArrayRef<unsigned> Mutants;
  Rulings Result;
  std::map<unsigned, Course> Courses;
  std::vector<Party> Waiting;
  std::optional<Target> ForHungry;
};

} // namespace

bool mayForecast(const Target &Program, const Test &T,
                 const ReferenceRun &Reference) {
  // While a kill is confirmed, the clock is trusted, and only a real run
  // counts. But a forecast spends the steps of a long run several times sooner,
  // and may prove a hang. That holds unless another program would stop it.
  return fep_can_snapshot() && Program.Fastest == Engine::Snapshot &&
         Program.Shortcuts & FEP_MAKE_FORECASTS && !T.isFromPool() &&
         Reference.Fastest == Engine::Exec &&
         (!Program.TrustsClock ||
          (Program.GivesRoom &&
           !mayKeepTime(Program, T, Reference, Timekeepers::Unmeasured)));
}

llvm::Expected<Rulings> judgeByForecasts(const TestJob &On,
                                         llvm::ArrayRef<unsigned> Mutants) {
  if (mayForecast(On.Program, On.Input, On.Reference) &&
      !On.Reference.DefiesForecasts &&
      (Mutants.size() >= LeastToForecast || On.Program.GivesRoom)) {
    std::optional<Rulings> Found;
    if (llvm::Error Problem =
            Forecaster(On, Mutants).judgeAll().moveInto(Found))
      return Problem;
    if (Found)
      return std::move(*Found);
    On.Reference.DefiesForecasts = true;
  }
  return judgeByExecuting(On, Mutants);
}

} // namespace fep
