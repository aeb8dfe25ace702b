#include "run/RunnerCheck.h"

#include "model/Sampling.h"
#include "run/ProjectTests.h"
#include "sandbox/Judge.h"
#include "support/Error.h"
#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "support/Text.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

namespace {

/// The size of the sample of mutants that is judged directly, from which those
/// for the runner are chosen. The sample shrinks if it would take longer than
/// `SampleSeconds`, or than a tenth of the budget.
constexpr double LeastSample = 4, MostSample = 64, SampleSeconds = 30;
constexpr size_t LeastKills = 2, MostKills = 8;
/// How many survivors the runner is asked about: as many as fit in a second,
/// within these bounds.
constexpr double LeastSurvivors = 3, MostSurvivors = 16;

enum class Answer : uint8_t { Passes, Fails, None };

struct Question {
  Test Command;
  std::optional<unsigned> Mutant;
};

/// A mutant of the sample, with what the direct runs found. The runner should
/// agree.
struct Claim {
  size_t Position = 0;
  /// The runner's tests that kill the mutant.
  std::vector<size_t> Killers = {};
  /// The tests on which the mutant parts from the original and survives.
  std::vector<size_t> Infected = {};
  /// The one test to ask the runner about. If unset, the whole command is run.
  std::optional<size_t> About = {};
};

/// Checks one runner. Here a test is named by its index in `Prepared::Tests`.
class RunnerCheck {
public:
  RunnerCheck(const Prepared &Ready, const VariantMap &Variants, Roads &Project,
              size_t Runner)
      : Ready(Ready), On(Ready.judgeContext()), Variants(Variants),
        Project(Project), Runner(Runner) {
    for (const size_t Test : wholeTestsOf(On))
      if (const auto Which = Project.find(On.Tests[Test].Name);
          Which && Which->Runner == Runner &&
          !(AwaitsTests && isKindChecked(*Which))) {
        Own.emplace(Test, *Which);
        Indices.push_back(Which->Index);
        Steps += referenceOf(Test).Steps;
        StackBytes = std::max(StackBytes, referenceOf(Test).StackBytes);
      }
    if (!Indices.empty())
      Whole = Project.wholeOf(Runner, Indices);
  }

  /// Whether the check tried both a killed and a surviving mutant, or had
  /// nothing to check.
  bool isThorough() const { return IsThorough; }

  llvm::Error run() {
    if (Own.empty())
      return llvm::Error::success();
    const Detours Before = Project.Learnt;
    if (llvm::Error Problem = recallOrCheckOriginal())
      return Problem;
    IsThorough = false;
    if (Project.Learnt != Before || On.Program.OnlyRecords ||
        llvm::all_of(llvm::make_second_range(Own),
                     std::bind_front(&RunnerCheck::isKindChecked, this)))
      return llvm::Error::success();
    if (llvm::Error Problem = judgeSample())
      return Problem;
    if (llvm::Error Problem = checkMutants();
        Problem || Project.Learnt != Before)
      return Problem;
    for (const size_t Test : llvm::make_first_range(Own))
      Project.Passed.Kinds.emplace(Runner, kindOf(Test));
    return llvm::Error::success();
  }

private:
  bool isKindChecked(ListedRef Which) const {
    return Ready.Kept &&
           Project.Passed.Kinds.contains({Runner, Project[Which].Kind});
  }
  const ReferenceRun &referenceOf(size_t Test) const {
    return On.Surveyed.References[Test];
  }
  const std::string &kindOf(size_t Test) const {
    return Project[Own.at(Test)].Kind;
  }
  Test byRunner(size_t Test) const { return Project.byRunner(Own.at(Test)); }
  /// Whether fep starts the test itself, if only to screen mutants.
  bool isDirect(size_t Test) const {
    return referenceOf(Test).ByRunner.empty() || referenceOf(Test).Screened;
  }

  llvm::Expected<std::vector<Answer>>
  ask(llvm::ArrayRef<Question> Questions) const {
    std::vector<Answer> Answers(Questions.size());
    const auto Run = [&](Sandbox &Box,
                         size_t Job) -> llvm::Expected<std::string> {
      const auto &[Command, Mutant] = Questions[Job];
      const std::vector<uint32_t> Entries =
          Mutant ? Variants.entriesOf(*Mutant) : std::vector<uint32_t>();
      SessionPlan Plan = Variants.plan(FEP_MUTANT, Entries);
      Plan.Budget = On.Program.Caps.stepBudget(Steps);
      Plan.StackBytes = StackBytes;
      auto Result = runSession(
          Box, On.Program, Command, Plan, [&](const Running &Now, uint64_t) {
            return Now.WallSeconds <
                   (Mutant ? 2 + 20 * Seconds : On.Program.Caps.TimeoutSeconds);
          });
      if (!Result)
        return Result.takeError();
      const Verdict Found = judge(Outcome(), Result->Run, Result->OutOfSteps);
      // A pass says nothing if the runner has built code that lacks the mutant.
      return pack(Found == Verdict::TimedOut ||
                          (!isKill(Found) && Result->MetUnknownUnit)
                      ? Answer::None
                  : isKill(Found) ? Answer::Fails
                                  : Answer::Passes);
    };
    if (llvm::Error Problem = runJobs(On.Workers, Questions.size(), Run,
                                      [&](size_t Job, llvm::StringRef Reply) {
                                        unpack(Reply, Answers[Job]);
                                        return llvm::Error::success();
                                      }))
      return Problem;
    if (On.Workers.isOverdue())
      return llvm::make_error<OutOfTime>(FirstRuns);
    return Answers;
  }

  /// Has the runner run each of \p Tests alone, with \p Mutant if there is one.
  /// A test whose answer is \p Unexpected goes by the runner from now on. With
  /// a mutant, so do all tests of its kind. Returns whether any answer was
  /// that.
  llvm::Expected<bool> detourWhere(std::vector<size_t> Tests,
                                   std::optional<unsigned> Mutant,
                                   Answer Unexpected) {
    llvm::erase_if(Tests, [&](size_t Test) {
      return !isDirect(Test) || !Project[Own.at(Test)].RunsAlone;
    });
    std::vector<Question> Questions;
    for (const size_t Test : Tests)
      Questions.push_back({byRunner(Test), Mutant});
    llvm::Expected<std::vector<Answer>> Answers = ask(Questions);
    if (!Answers)
      return Answers.takeError();
    for (const auto [Odd, Given] : llvm::zip_equal(Tests, *Answers))
      for (const size_t Test : llvm::make_first_range(Own))
        if (Given == Unexpected &&
            (Test == Odd || (Mutant && kindOf(Test) == kindOf(Odd))))
          Project.Learnt.ByRunner.emplace(
              On.Tests[Test].Name,
              Mutant ? "direct runs of its kind gave another verdict"
                     : "it fails under the runner");
    return llvm::is_contained(*Answers, Unexpected);
  }

  /// Whether \p Run enters a measured function that none of the tests does.
  bool executesMore(const Survey &Run) const {
    const ReferenceRun &All = Run.References.front();
    for (const auto &[Key, Probes] : All.Probes)
      if (Probes.any() &&
          llvm::none_of(On.Surveyed.Keys, [Own = Key](uint64_t Known) {
            return !((Known ^ Own) & FEP_KEY_OF_VARIANTS);
          }))
        return true;
    llvm::BitVector Entered =
        Variants.history(All).Covered[ComponentKind::Function];
    for (const size_t Test : llvm::make_first_range(Own))
      Entered.reset(
          Variants.history(referenceOf(Test)).Covered[ComponentKind::Function]);
    return Entered.any();
  }

  llvm::Error checkOriginal() {
    Target Once = withTimeFor(Own.size(), On.Program);
    Once.OnlyRecords = true;
    // Some programs call other functions in each run, so try a few times.
    constexpr int Tries = 3;
    for (int Try = 1; Try <= Tries; ++Try) {
      llvm::Expected<Survey> Run = survey(Once, Whole, On.Workers);
      if (!Run)
        return Run.takeError();
      const ReferenceRun &Reference = Run->References.front();
      Seconds = Reference.Run.WallSeconds;
      Steps = std::max(Steps, Reference.Steps);
      WholePasses = !Reference.Fails && Reference.takesPart();
      if (!WholePasses)
        return explainFailure();
      // What only the whole command runs may be what a waiting test would.
      if (AwaitsTests || Project.Learnt.Wholes.contains(Runner) ||
          !executesMore(*Run))
        return llvm::Error::success();
    }
    Project.Learnt.Wholes[Runner] =
        "it runs code that none of the tests found runs";
    return llvm::Error::success();
  }

  llvm::Error recallOrCheckOriginal() {
    auto &Originals = Project.Passed.Originals;
    if (const auto Known = Originals.find({Runner, Indices});
        Ready.Kept && Known != Originals.end()) {
      WholePasses = true;
      Seconds = Known->second.Seconds;
      Steps = std::max(Steps, Known->second.Steps);
      return llvm::Error::success();
    }
    const Detours Before = Project.Learnt;
    if (llvm::Error Problem = checkOriginal(); Problem || !Ready.Kept ||
                                               !WholePasses || AwaitsTests ||
                                               Project.Learnt != Before)
      return Problem;
    Originals[{Runner, Indices}] = {Seconds, Steps};
    return Project.remember();
  }

  llvm::Error explainFailure() {
    const auto All = llvm::make_first_range(Own);
    llvm::Expected<bool> IsExplained =
        detourWhere({All.begin(), All.end()}, std::nullopt, Answer::Fails);
    if (IsExplained && !*IsExplained)
      warn(
          "'" + printable(clipped(Whole.Line, 200)) +
              "' fails without any mutant, though each of its tests passes",
          {"mend that command, so that fep can check its verdicts against it"});
    return IsExplained.takeError();
  }

  llvm::Error judgeSample() {
    llvm::BitVector Reached(On.Whole.Subject.Mutants.size());
    double Suite = 0;
    for (const size_t Test : llvm::make_first_range(Own)) {
      Reached |= Variants.reached(referenceOf(Test));
      Suite += referenceOf(Test).Run.WallSeconds;
    }
    llvm::append_range(Sample, Reached.set_bits());
    const auto &Mutants = On.Whole.Subject.Mutants;
    std::ranges::stable_sort(Sample, {}, [&](unsigned Mutant) {
      return rankOf(keyDigest({Mutants[Mutant].Id}), Ready.From.Seed,
                    Draw::Count);
    });
    const double Time =
        std::min(SampleSeconds, Ready.From.BudgetSeconds.value_or(1e9) / 10);
    Size =
        static_cast<size_t>(std::clamp(Time / Suite, LeastSample, MostSample));
    // A disagreement may show in just one function. So draw in rounds, each of
    // which takes one mutant from every function.
    llvm::StringMap<unsigned> Taken;
    std::map<unsigned, unsigned> Round;
    for (const unsigned Mutant : Sample)
      Round[Mutant] = Taken[Mutants[Mutant].Function]++;
    std::ranges::stable_sort(Sample, {},
                             [&](unsigned Mutant) { return Round[Mutant]; });
    Sample.resize(std::min(Sample.size(), Size));
    const std::vector<unsigned> Drawn = Sample;
    llvm::sort(Sample);

    for (const size_t Position : llvm::seq(Sample.size()))
      Claims.push_back({Position});
    const auto Tests = llvm::to_vector(llvm::make_first_range(Own));
    llvm::BitVector TimesOut(Sample.size());
    Progress Shown("Choosing mutants for the runner",
                   Sample.size() * Tests.size(), "cells");
    const auto Take = [&](const Judged &Found) {
      for (const auto [Position, Cell] : llvm::enumerate(Found.cells()))
        if (Cell == Verdict::TimedOut || Found.OriginalVaries)
          TimesOut.set(Position);
        else if (Cell >= Verdict::Survived)
          (isKill(Cell) ? Claims[Position].Killers : Claims[Position].Infected)
              .push_back(Found.test());
      return llvm::Error::success();
    };
    if (llvm::Error Problem =
            judgeBlock(On, Variants, {Tests, Sample, Tests.size()}, Shown, Take)
                .takeError())
      return Problem;
    llvm::erase_if(Claims,
                   [&](const Claim &Each) { return TimesOut[Each.Position]; });
    std::ranges::sort(Claims, {}, [&](const Claim &Each) {
      return llvm::find(Drawn, Sample[Each.Position]);
    });
    for (Claim &Each : Claims) {
      llvm::sort(Each.Killers);
      llvm::sort(Each.Infected);
    }
    return llvm::Error::success();
  }

  /// For each kind of test, chooses a mutant that such a test kills, and as few
  /// other tests as possible. Other killers would fail the whole command, and
  /// hide that the runner passes this test.
  std::vector<Claim> chooseKills() const {
    std::vector<Claim> Killed, Chosen;
    llvm::copy_if(Claims, std::back_inserter(Killed),
                  [](const Claim &Each) { return !Each.Killers.empty(); });
    std::ranges::stable_sort(
        Killed, {}, [](const Claim &Each) { return Each.Killers.size(); });
    std::set<std::string> Kinds;
    for (const Claim &Each : Killed)
      for (const size_t Test : Each.Killers) {
        const bool IsWanted =
            Kinds.insert(kindOf(Test)).second ||
            (Chosen.size() < LeastKills && Test == Each.Killers.front());
        if (!IsWanted || Chosen.size() == (Size < MostKills ? 1 : MostKills))
          continue;
        Chosen.push_back(Each);
        if (!WholePasses || llvm::any_of(Each.Killers, [&](size_t Other) {
              return kindOf(Other) != kindOf(Test);
            }))
          Chosen.back().About = Test;
      }
    return Chosen;
  }

  /// Prefers the survivors that infect the most tests of kinds not yet tried,
  /// and then those in functions not yet tried.
  std::vector<Claim> chooseSurvivors() const {
    std::vector<Claim> Alive, Chosen;
    llvm::copy_if(Claims, std::back_inserter(Alive), [](const Claim &Each) {
      return Each.Killers.empty() && !Each.Infected.empty();
    });
    std::set<std::string> Kinds, Functions;
    const auto FunctionOf = [&](const Claim &Each) {
      return On.Whole.Subject.Mutants[Sample[Each.Position]].Function;
    };
    const auto Count = static_cast<size_t>(
        std::clamp(1 / Seconds, LeastSurvivors, MostSurvivors));
    const auto Merit = [&](const Claim &Each) {
      return std::pair(llvm::count_if(Each.Infected,
                                      [&](size_t Test) {
                                        return !Kinds.contains(kindOf(Test));
                                      }),
                       !Functions.contains(FunctionOf(Each)));
    };
    while (!Alive.empty() && Chosen.size() < (Size < MostKills ? 1 : Count)) {
      const auto Best = std::ranges::max_element(Alive, {}, Merit);
      for (const size_t Test : Best->Infected)
        Kinds.insert(kindOf(Test));
      Functions.insert(FunctionOf(*Best));
      Chosen.push_back(*Best);
      if (!WholePasses)
        Chosen.back().About = Best->Infected.front();
      Alive.erase(Best);
    }
    return Chosen;
  }

  Question questionOf(const Claim &Each) const {
    return {Each.About ? byRunner(*Each.About) : Whole, Sample[Each.Position]};
  }

  /// Whether a disagreement repeats. A mutant with undefined behaviour, or a
  /// test that fails by chance, may differ between any two runs. So the runner
  /// is asked again. The tests are run again too, each time with the stack in
  /// another place.
  llvm::Expected<bool> isSteady(const Claim &Disputed, Answer Given) const {
    std::vector<Question> Questions = {questionOf(Disputed),
                                       questionOf(Disputed)};
    std::vector<Answer> Expected = {Given, Given};
    const bool IsKilled = !Disputed.Killers.empty();
    for (const size_t Test : IsKilled ? Disputed.Killers : Disputed.Infected)
      for (const size_t Pages : {0, 1, 3}) {
        Questions.push_back({On.Tests[Test], Sample[Disputed.Position]});
        Questions.back().Command.Command.Environment.push_back(
            "FEP_SHIFT=" + std::string(4096 * Pages, '.'));
        Expected.push_back(IsKilled ? Answer::Fails : Answer::Passes);
        // This test's command is the runner's, whose answer is what is
        // disputed.
        if (referenceOf(Test).Screened)
          Expected.back() = Answer::None;
      }
    llvm::Expected<std::vector<Answer>> Answers = ask(Questions);
    if (!Answers)
      return Answers.takeError();
    return llvm::all_of(llvm::zip_equal(Expected, *Answers),
                        [](const auto &Pair) {
                          return std::get<0>(Pair) == Answer::None ||
                                 std::get<0>(Pair) == std::get<1>(Pair);
                        });
  }

  /// The runner has answered \p Given, against the claim. Adds the cheapest
  /// detour that explains the disagreement.
  llvm::Error settle(const Claim &Disputed, Answer Given) {
    llvm::Expected<bool> IsReal = isSteady(Disputed, Given);
    if (!IsReal || !*IsReal)
      return IsReal.takeError();
    std::vector<size_t> Suspects = Disputed.Killers;
    if (Given == Answer::Fails)
      llvm::append_range(Suspects, llvm::make_first_range(Own));
    llvm::Expected<bool> IsExplained =
        detourWhere(Suspects, Sample[Disputed.Position], Given);
    if (!IsExplained || *IsExplained ||
        (Disputed.About && Given == Answer::Fails) || !WholePasses)
      return IsExplained.takeError();
    Project.Learnt.Wholes.try_emplace(
        Runner, Given == Answer::Fails
                    ? "it fails a mutant that each of its tests passes"
                    : "it passes a mutant that one of its tests fails");
    if (Given == Answer::Passes)
      for (const size_t Test : llvm::make_first_range(Own))
        Project.Learnt.InWholeOnly[On.Tests[Test].Name] =
            "'" + Whole.Name + "' passes where tests such as this one fail";
    return llvm::Error::success();
  }

  llvm::Error checkMutants() {
    std::vector<Claim> Chosen = chooseKills();
    // If the whole command is a test already, it judges every survivor anyway.
    const bool HasWhole = Project.Learnt.Wholes.contains(Runner);
    const std::vector<Claim> Survivors =
        HasWhole ? std::vector<Claim>() : chooseSurvivors();
    IsThorough = !Chosen.empty() && (HasWhole || !Survivors.empty());
    llvm::append_range(Chosen, Survivors);
    std::vector<Question> Questions;
    for (const Claim &Each : Chosen)
      Questions.push_back(questionOf(Each));
    llvm::Expected<std::vector<Answer>> Answers = ask(Questions);
    if (!Answers)
      return Answers.takeError();
    const Detours Before = Project.Learnt;
    for (const auto &[Each, Given] : llvm::zip_equal(Chosen, *Answers))
      if (Given == (Each.Killers.empty() ? Answer::Fails : Answer::Passes) &&
          Project.Learnt == Before)
        if (llvm::Error Problem = settle(Each, Given))
          return Problem;
    return llvm::Error::success();
  }

  const Prepared &Ready;
  const JudgeContext On;
  const VariantMap &Variants;
  Roads &Project;
  const size_t Runner;
  /// Some tests are put last. Only kills count then, and not what is uncovered.
  const bool AwaitsTests = Ready.hasTestsPutLast();
  /// The runner's tests that are to be checked, and their indices in its list.
  std::map<size_t, ListedRef> Own;
  std::vector<size_t> Indices;
  /// The runner's command for those tests, and what it does with no mutant.
  Test Whole;
  bool WholePasses = false;
  uint64_t Steps = 0;
  uint64_t StackBytes = 0;
  double Seconds = 0;
  /// How many mutants there was time for. `Sample` has the ones that were
  /// judged.
  size_t Size = 0;
  std::vector<unsigned> Sample;
  std::vector<Claim> Claims;
  bool IsThorough = true;
};

} // namespace

llvm::Expected<bool> checkRunners(Prepared &Ready) {
  Roads &Project = *Ready.Project;
  if (Project.Learnt.IsChecked)
    return false;
  const VariantMap Variants(Ready.Surveyed, Ready.Whole);
  const Detours Before = Project.Learnt;
  bool IsThorough = !Ready.hasTestsPutLast();
  for (const auto &[Runner, Each] : llvm::enumerate(Project.runners())) {
    if (!Each.Whole)
      continue;
    RunnerCheck Check(Ready, Variants, Project, Runner);
    if (llvm::Error Problem = Check.run())
      return Problem;
    IsThorough &= Check.isThorough();
  }
  const bool TakesDetour = Project.Learnt != Before;
  if (TakesDetour)
    Project.Passed = {Project.Passed.Code};
  else
    Project.Learnt.IsChecked = IsThorough;
  if (llvm::Error Problem = Project.remember())
    return Problem;
  return TakesDetour;
}

} // namespace fep
