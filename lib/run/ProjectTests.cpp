#include "run/ProjectTests.h"

#include "project/Regeneration.h"
#include "project/Workspace.h"
#include "run/Affordable.h"
#include "run/ProjectCases.h"
#include "run/ValgrindTests.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <fnmatch.h>

namespace fep {

namespace {

using Texts = std::vector<std::string>;

constexpr const char *NamedBySkipTests = "skip-tests names it";

bool executesMeasuredCode(const ReferenceRun &Reference) {
  return llvm::any_of(llvm::make_second_range(Reference.Probes),
                      std::mem_fn(&llvm::BitVector::any));
}

class ProjectSurvey {
public:
  ProjectSurvey(Prepared &Out, Roads &Project,
                llvm::ArrayRef<std::string> Skipped, bool SetsAsideFailing)
      : Out(Out), Tests(Out.Tests), References(Out.Surveyed.References),
        Project(Project), Skipped(Skipped), SetsAsideFailing(SetsAsideFailing) {
  }

  llvm::Error run() {
    if (llvm::all_of(Tests, [&](const Test &T) { return isSkipped(T); }))
      return badInput("skip-tests leaves no test to run",
                      {"narrow it, in fep.toml or on the command line"});
    for (const auto Step :
         {&ProjectSurvey::surveyListed, &ProjectSurvey::retryByRunners,
          &ProjectSurvey::surveyWholes, &ProjectSurvey::checkPassed,
          &ProjectSurvey::keepDetours, &ProjectSurvey::addScreens,
          &ProjectSurvey::addRegeneration, &ProjectSurvey::addCases})
      if (llvm::Error Problem = (this->*Step)())
        return Problem;
    for (const std::string &Pattern : Skipped)
      if (llvm::none_of(Tests, std::bind_front(matches, Pattern)))
        warn("there is no test '" + printable(Pattern) + "' to skip");
    return llvm::Error::success();
  }

private:
  static bool matches(const std::string &Pattern, const Test &T) {
    return Pattern == T.Name ||
           fnmatch(Pattern.c_str(), T.Name.c_str(), 0) == 0;
  }

  bool isSkipped(const Test &T) const {
    return llvm::any_of(Skipped, [&](const std::string &Pattern) {
      return matches(Pattern, T);
    });
  }

  /// How many of the listed tests `skip-tests` leaves.
  size_t countWanted() const {
    return llvm::count_if(llvm::ArrayRef(Tests).take_front(Listed.size()),
                          [&](const Test &T) { return !isSkipped(T); });
  }

  SurveyOptions options() const {
    return {.Memory = Out.Kept.get(),
            .HasOtherTests = countWanted() > 1 || Tests.size() > Listed.size(),
            .OnAnswer = Out.StopsAtValgrind ? stopAtValgrind : nullptr};
  }

  /// Surveys the tests \p Some, and adds the units that they load to the
  /// program.
  llvm::Expected<std::vector<ReferenceRun>> surveyOf(llvm::ArrayRef<Test> Some,
                                                     const Target &Program) {
    llvm::Expected<Survey> Found =
        survey(Program, Some, Out.workers(), options());
    if (!Found)
      return Found.takeError();
    Out.Surveyed.takeUnitsOf(*Found);
    return std::move(Found->References);
  }

  /// Sets aside the skipped tests from index \p First on. Returns the indices
  /// of those that then take part, and those tests.
  std::pair<std::vector<size_t>, std::vector<Test>> wantedFrom(size_t First) {
    References.resize(Tests.size());
    std::vector<Test> Chosen;
    std::vector<size_t> Indices;
    for (const size_t Index : llvm::seq(First, Tests.size())) {
      if (isSkipped(Tests[Index]))
        References[Index].SetAside = NamedBySkipTests;
      if (References[Index].takesPart()) {
        Chosen.push_back(Tests[Index]);
        Indices.push_back(Index);
      }
    }
    return {Indices, Chosen};
  }

  /// Surveys the tests from index \p First on, except for those that are set
  /// aside.
  llvm::Error surveyFrom(size_t First, const Target &Program) {
    const auto [Indices, Chosen] = wantedFrom(First);
    llvm::Expected<std::vector<ReferenceRun>> Found = surveyOf(Chosen, Program);
    if (!Found)
      return Found.takeError();
    for (auto [Index, Reference] : llvm::zip_equal(Indices, *Found)) {
      // A skipped test that does run measured code stays, since a mutant may
      // keep it from skipping itself and so make it fail.
      if (Reference.Run.IsSkipped && !executesMeasuredCode(Reference))
        Reference.SetAside = "it skips itself";
      References[Index] = std::move(Reference);
    }
    return llvm::Error::success();
  }

  /// Takes the listed tests' histories, and puts last the tests that are too
  /// slow for that. Returns the costs of the others, except for any that fail.
  llvm::Expected<std::vector<TestCost>> takeHistories(double SecondsLeft) {
    constexpr double ShareForHistories = 1.0 / 3;
    const auto [Indices, Chosen] = wantedFrom(0);
    Target Once = Out.hastyProgram();
    Once.OnlyRecords = true;
    SurveyOptions Hasty = options();
    Hasty.LastStart = after(Clock::now(), ShareForHistories * SecondsLeft);
    llvm::Expected<Survey> Found = survey(Once, Chosen, Out.workers(), Hasty);
    if (!Found)
      return Found.takeError();
    std::vector<TestCost> Costs;
    for (const auto &[Index, History] :
         llvm::zip_equal(Indices, Found->References)) {
      const SurveyNote *Note = Out.Kept->recall(Tests[Index]);
      if (History.SetAside == PutLast)
        References[Index].SetAside = PutLast;
      else if (History.takesPart() && !History.Fails)
        Costs.push_back({Index, History.Run.WallSeconds,
                         Note && Note->Reached == SurveyNote::Checked,
                         executesMeasuredCode(History)});
    }
    return Costs;
  }

  /// If a score with all tests would come too late, settles for less: for the
  /// uncovered code if every test has a history, or else for fewer tests.
  llvm::Error fitToBudget(Clock::time_point Deadline) {
    auto Costs = takeHistories(-secondsSince(Deadline));
    if (!Costs)
      return Costs.takeError();
    const TimeToSpend Left = {
        -secondsSince(Deadline), Out.Jobs,
        !Project.Learnt.IsChecked &&
            llvm::any_of(Listed, std::bind_front(&Roads::hasRunner, &Project))};
    const bool HasAll = !Out.hasTestsPutLast();
    if (HasAll && Left.paysForScore(*Costs))
      return llvm::Error::success();
    if (HasAll && Out.MayEndAtHistories && Left.paysForCoverage(*Costs))
      Out.Program.OnlyRecords = true;
    else if (Out.SlowSeconds)
      for (const size_t Index : Left.testsToPutLast(std::move(*Costs)))
        References[Index].SetAside = PutLast;
    return llvm::Error::success();
  }

  llvm::Error surveyListed() {
    References.resize(Tests.size());
    for (auto [T, Which, Reference] :
         llvm::zip_equal(Tests, Listed, References)) {
      if (const auto Why = Project.Learnt.InWholeOnly.find(T.Name);
          Why != Project.Learnt.InWholeOnly.end())
        Reference.SetAside = Why->second;
      else
        Reference.SetAside = Project[Which].IsSlow && Out.SlowSeconds
                                 ? PutLast
                                 : Project[Which].SetAside;
      if (!Project.whyByRunner(Which).empty())
        T = Project.byRunner(Which);
    }
    if (Out.Kept && Out.Deadline && !Out.Program.OnlyRecords)
      if (llvm::Error Problem = fitToBudget(*Out.Deadline))
        return Problem;
    if (llvm::Error Problem =
            surveyFrom(0, Out.Kept ? Out.Program : Out.hastyProgram()))
      return Problem;
    for (auto [Which, Reference] : llvm::zip_equal(Listed, References)) {
      if (Reference.takesPart())
        Reference.ByRunner = Project.whyByRunner(Which);
      else if (Reference.SetAside != NamedBySkipTests &&
               Project.Learnt.InWholeOnly.contains(Project[Which].Direct.Name))
        Reference.ByRunner = Reference.SetAside;
      // Measured code is slower, and that alone must not exceed the limit.
      if (const std::optional<double> Limit = Project[Which].TimeoutSeconds;
          Reference.ByRunner.empty() && Limit)
        Reference.TimeoutSeconds =
            std::max(*Limit, 2 * Reference.Run.WallSeconds);
    }
    return llvm::Error::success();
  }

  /// Tries each failing test again by its runner, which may give it something
  /// that fep does not.
  llvm::Error retryByRunners() {
    std::vector<size_t> Failing;
    std::vector<Test> Retried;
    for (const auto &[Index, Which] : llvm::enumerate(Listed))
      if (References[Index].Fails && References[Index].ByRunner.empty() &&
          Project.hasRunner(Which)) {
        Failing.push_back(Index);
        Retried.push_back(Project.byRunner(Which));
      }
    llvm::Expected<std::vector<ReferenceRun>> Found =
        surveyOf(Retried, Out.Program);
    if (!Found)
      return Found.takeError();
    for (auto [Index, T, Reference] : llvm::zip_equal(Failing, Retried, *Found))
      if (!Reference.Fails && Reference.takesPart()) {
        Reference.ByRunner = Project.Learnt.ByRunner[T.Name] =
            "it fails when fep starts it";
        Tests[Index] = std::move(T);
        References[Index] = std::move(Reference);
      }
    return llvm::Error::success();
  }

  /// Adds a runner's whole command as one more test, in two cases: an earlier
  /// check found it necessary, or it passes while some of its tests fail alone.
  llvm::Error surveyWhole(size_t Runner) {
    std::vector<size_t> Wanted, Failing;
    for (const auto &[Index, Which] : llvm::enumerate(Listed)) {
      const ReferenceRun &Reference = References[Index];
      if (Which.Runner != Runner || isSkipped(Tests[Index]) ||
          Reference.SetAside == VaryingOriginal ||
          Reference.SetAside == PutLast)
        continue;
      Wanted.push_back(Which.Index);
      if (Reference.Fails)
        Failing.push_back(Index);
    }
    Detours &Learnt = Project.Learnt;
    if (Wanted.empty() || (Failing.empty() && !Learnt.Wholes.contains(Runner)))
      return llvm::Error::success();
    Tests.push_back(Project.wholeOf(Runner, Wanted));
    if (llvm::Error Problem = surveyFrom(
            Tests.size() - 1, withTimeFor(Wanted.size(), Out.Program)))
      return Problem;
    if (!Failing.empty() &&
        (References.back().Fails || !References.back().takesPart())) {
      Tests.pop_back();
      References.pop_back();
      return llvm::Error::success();
    }
    for (const size_t Index : Failing) {
      References[Index] = {};
      References[Index].SetAside = References[Index].ByRunner =
          Learnt.InWholeOnly[Tests[Index].Name] =
              "it passes only in a run of '" + Tests.back().Name + "'";
      Learnt.Wholes.try_emplace(Runner, "some of its tests pass only there");
    }
    References.back().ByRunner = Learnt.Wholes[Runner];
    return llvm::Error::success();
  }

  llvm::Error surveyWholes() {
    for (const auto &[Runner, Each] : llvm::enumerate(Project.runners()))
      if (Each.Whole)
        if (llvm::Error Problem = surveyWhole(Runner))
          return Problem;
    return llvm::Error::success();
  }

  llvm::Error checkPassed() {
    Texts Names, Notes;
    for (auto [T, Reference] : llvm::zip_equal(Tests, References)) {
      if (Reference.Fails && SetsAsideFailing) {
        Reference.Fails = false;
        Reference.SetAside = FailsWithoutMutant;
      }
      if (!Reference.Fails)
        continue;
      if (Names.empty()) {
        Notes = lastLines(Reference.Run.Errors, 20);
        Notes.insert(Notes.begin(),
                     fmt::format("'{}' runs: {}", printable(T.Name),
                                 clipped(T.Line, 200)));
      }
      Names.push_back(T.Name);
    }
    if (Names.empty())
      return llvm::Error::success();
    if (llvm::any_of(References, [](const ReferenceRun &Reference) {
          return Reference.takesPart() && !Reference.Fails;
        }))
      Notes.push_back("to go on without, add: --skip-tests " +
                      printable(shellWord(llvm::join(Names, ","))));
    else
      Notes.emplace_back(
          "no test passes; if yours do without fep, give their command or "
          "their variables in fep.toml, which 'fep init' writes");
    if (llvm::count_if(Project.runners(),
                       [](const TestRunner &Each) { return !Each.Whole; }) > 1)
      Notes.emplace_back(
          "each command of fep.toml starts from the files that the build left; "
          "one that needs another's must be joined to it");
    Notes.emplace_back("tests run in fep's sandbox, and use what --max-memory "
                       "and --max-output allow");
    return broken(fmt::format("{} without any mutant: {}",
                              Names.size() == 1
                                  ? "a test fails"
                                  : counted(Names.size(), "test") + " fail",
                              someOf(Names, 5)),
                  Notes);
  }

  /// The budget may end before the runners' check stores them.
  llvm::Error keepDetours() {
    return Out.Kept ? Project.remember() : llvm::Error::success();
  }

  /// Gives a `Screen` to each test whose runner reads its output, where that is
  /// safe. The test's direct command must give the same output each time, and
  /// cover just what it covers under the runner.
  llvm::Error addScreens() {
    std::vector<size_t> Indices;
    std::vector<Test> Direct;
    for (const auto &[Index, Which] : llvm::enumerate(Listed))
      if (const ListedTest &Own = Project[Which];
          Own.Direct.Command.readsOutput() && Own.Unmodelled.empty() &&
          References[Index].takesPart() &&
          !Project.Learnt.ByRunner.contains(Own.Direct.Name) &&
          !Out.Program.OnlyRecords) {
        Indices.push_back(Index);
        Direct.push_back(Own.Direct);
      }
    llvm::Expected<std::vector<ReferenceRun>> Found =
        surveyOf(Direct, Out.Program);
    if (!Found)
      return Found.takeError();
    for (auto [Index, T, Reference] : llvm::zip_equal(Indices, Direct, *Found))
      if (Reference.takesPart() && Reference.Probes == References[Index].Probes)
        References[Index].Screened = {std::move(T), std::move(Reference.Run),
                                      Project[Listed[Index]].OutputMayExcuse};
    return llvm::Error::success();
  }

  /// The project's own commands for the tests that take part, as shell
  /// commands.
  Texts ownCommands() const {
    Texts Commands;
    for (const auto &[Runner, Each] : llvm::enumerate(Project.runners())) {
      std::vector<size_t> Wanted;
      for (const auto &[Which, Reference] : llvm::zip(Listed, References))
        if (Which.Runner == Runner &&
            (Reference.takesPart() || !Reference.ByRunner.empty()))
          Wanted.push_back(Which.Index);
      if (!Wanted.empty())
        Commands.push_back(asShellCommand(Each.Whole
                                              ? Project.wholeOf(Runner, Wanted)
                                              : Each.Tests.front().Direct,
                                          Out.From.WorkFolder));
    }
    return Commands;
  }

  /// If the build runs measured code, adds the build as a test. Takes the first
  /// of the ways to build again that executes measured code.
  llvm::Error addRegeneration() {
    Target Patient = withTimeFor(1 + Listed.size(), Out.Program);
    const size_t Index = Tests.size();
    for (const Test &Way : Project.regenerations()) {
      Tests.resize(Index);
      References.resize(Index);
      Tests.push_back(Way);
      llvm::append_range(Tests.back().Arguments, ownCommands());
      Tests.back().Command.Environment.emplace_back(AsksForMutant);
      Patient.SlowSeconds = Out.hastyProgram().SlowSeconds;
      if (llvm::Error Problem = surveyFrom(Index, Patient))
        return Problem;
      if (!References.back().takesPart() ||
          executesMeasuredCode(References.back()))
        break;
    }
    if (Tests.size() == Index || !References.back().takesPart())
      return llvm::Error::success();

    // With a mutant, this test goes on to run the project's tests. Those must
    // pass, and the limits must allow for their time and steps.
    Test WithTests = Tests.back();
    WithTests.Command.Environment.back() = WithMutant;
    Target Once = Patient;
    Once.OnlyRecords = true;
    if (Once.SlowSeconds)
      for (const ReferenceRun &Each : llvm::drop_end(References))
        *Once.SlowSeconds += Each.Run.WallSeconds;
    llvm::Expected<Survey> Whole =
        survey(Once, WithTests, Out.workers(), options());
    if (!Whole)
      return Whole.takeError();
    ReferenceRun &Reference = References.back(),
                 &Longer = Whole->References.front();
    if (Longer.SetAside == PutLast) {
      Reference = std::move(Longer);
      return llvm::Error::success();
    }
    Reference.Fails |= Longer.Fails;
    Reference.Run.Errors = std::move(Longer.Run.Errors);
    Reference.Run.WallSeconds = Longer.Run.WallSeconds;
    Reference.Steps = Longer.Steps;
    return checkPassed();
  }

  llvm::Error addCases() {
    const size_t FirstCase = Tests.size();
    std::vector<size_t> Silent;
    if (llvm::Error Problem = addAnnouncedCases(Out).moveInto(Silent))
      return Problem;
    const size_t FirstListed = Tests.size();
    if (llvm::Error Problem = addListedCases(Out, Silent))
      return Problem;
    NameGiver Names;
    for (Test &T : Tests)
      Names.give(T.Name);
    if (llvm::Error Problem = surveyFrom(FirstListed, Out.Program))
      return Problem;
    for (const size_t Index : llvm::seq(FirstCase, Tests.size())) {
      ReferenceRun &Reference = References[Index];
      if (isSkipped(Tests[Index]))
        Reference.SetAside = NamedBySkipTests;
      else if (Reference.Fails)
        Reference.SetAside = "it passes only as part of its whole program";
      if (Reference.takesPart())
        References[Tests[Index].CaseOf.value_or(0)].Cases.push_back(Index);
    }
    return llvm::Error::success();
  }

  std::vector<ListedRef> findListed() const {
    std::vector<ListedRef> Found;
    for (const Test &T : Tests)
      Found.push_back(Project.find(T.Name).value_or(ListedRef()));
    return Found;
  }

  Prepared &Out;
  std::vector<Test> &Tests;
  std::vector<ReferenceRun> &References;
  Roads &Project;
  llvm::ArrayRef<std::string> Skipped;
  bool SetsAsideFailing;
  /// For each listed test, its place among the runners. The listed tests come
  /// first in `Tests`.
  std::vector<ListedRef> Listed = findListed();
};

} // namespace

llvm::Error surveyProject(Prepared &Out, llvm::ArrayRef<std::string> Skipped,
                          bool SetsAsideFailing) {
  return ProjectSurvey(Out, *Out.Project, Skipped, SetsAsideFailing).run();
}

Target withTimeFor(size_t Tests, Target Program) {
  Program.Caps.TimeoutSeconds *= static_cast<double>(Tests);
  return Program;
}

} // namespace fep
