#include "run/Preparation.h"

#include "change/Git.h"
#include "engine/Matrix.h"
#include "engine/SnapshotEngine.h"
#include "model/ExclusionText.h"
#include "model/Valgrind.h"
#include "project/ChangedFlags.h"
#include "project/Checkout.h"
#include "project/Pool.h"
#include "project/Unmeasurable.h"
#include "run/Build.h"
#include "run/DiffScope.h"
#include "run/Freestanding.h"
#include "run/ProjectTests.h"
#include "run/RunnerCheck.h"
#include "run/Sanitizing.h"
#include "run/SharedBuild.h"
#include "run/Unloaded.h"
#include "run/Unmutated.h"
#include "run/ValgrindTests.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Resources.h"
#include "support/Toolchain.h"
#include "verify/LoneMutants.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>

namespace fep {
namespace {

/// A test is put last if its first run takes this share of the time that is
/// left. A survey runs a test several times, and mutants run it many times
/// more.
constexpr double SlowShare = 0.1;

class Preparer {
public:
  Preparer(const MeasureRequest &Request, Prepared &Out)
      : Request(Request), Out(Out), From(Out.From), Program(Out.Program),
        Tests(Out.Tests), Surveyed(Out.Surveyed), Whole(Out.Whole) {}

  llvm::Error runBuild() {
    if (llvm::Error Problem = requireClang())
      return Problem;
    From = Request.From;
    Sources = From.Project = currentFolder();
    if (!Request.IsOfBase) {
      From.Commit = headCommit(From.Project);
      From.HasEdits = From.Commit.empty() || hasEdits(From.Project);
    }
    applyBudget();
    From.Compiler = clangPath();
    Program.Caps = From.Caps;
    Program.OnlyRecords = Request.OnlyRecords;
    for (const auto [Index, Name] : llvm::enumerate(EngineNames))
      if (From.Engine == Name)
        Program.Fastest = static_cast<Engine>(Index);
    if (llvm::Error Problem = chosenShortcuts().moveInto(Program.Shortcuts))
      return Problem;
    Out.Jobs = Request.Jobs;
    for (const auto Step :
         {&Preparer::readInput, &Preparer::lockStore,
          Request.isForProject() ? &Preparer::buildProject : &Preparer::build,
          &Preparer::keepSampleOfTests, &Preparer::allowShadowMemory})
      if (llvm::Error Problem = (this->*Step)())
        return Problem;
    return llvm::Error::success();
  }

  /// Lets the work on a project's tests outlast the budget.
  llvm::Error goInStages() {
    if (!Out.Project || Request.Survivors)
      return llvm::Error::success();
    if (Request.IsFresh && !Request.ContinuesLast)
      KeptSurveys::forgetAll(Request.Store);
    if (!Out.Deadline || From.Share.Of)
      return llvm::Error::success();
    Out.Kept = std::make_unique<KeptSurveys>(Request, From, Program);
    if (!Request.ContinuesLast)
      if (llvm::Error Problem = Out.Kept->startOn(Out.Project->Passed.Code ^
                                                  Out.Project->digest()))
        return Problem;
    // Results with fewer tests must not take the place of those with all.
    if (Out.Kept->hasHadAllTests())
      Out.SlowSeconds.reset();
    else
      Out.MayEndAtHistories = Request.Diff.empty() && !Request.IsOfBase;
    return llvm::Error::success();
  }

  llvm::Error runTests() {
    const std::vector<Test> Listed = Out.Project ? Tests : std::vector<Test>();
    for (;;) {
      if (llvm::Error Problem = recordHistories())
        return llvm::handleErrors(std::move(Problem), [&](const MetValgrind &) {
          return buildForValgrind();
        });
      for (const auto Check :
           {&Preparer::noticeSpared, &Preparer::noticeValgrind})
        if (llvm::Error Problem = (this->*Check)(); Problem || MustBuildAgain)
          return Problem;
      if (llvm::Error Problem = assembleProgram())
        return Problem;
      llvm::Expected<bool> TakesDetour =
          Out.Project ? checkRunners(Out) : false;
      if (!TakesDetour)
        return TakesDetour.takeError();
      if (!*TakesDetour)
        return describeProgram();
      Tests = Listed;
      Surveyed = {};
    }
  }

  /// Whether `runTests` stopped early, because the tests need another build.
  bool mustBuildAgain() const { return MustBuildAgain; }

private:
  void applyBudget() {

    constexpr double LeastSeconds = 2;
    if (!From.BudgetSeconds)
      return;
    const double Seconds = std::max(LeastSeconds, *From.BudgetSeconds);
    Out.Deadline = after(Request.Start, Seconds);
    if (Request.PutsTestsLast)
      Out.SlowSeconds = std::max(LeastSeconds / 2, SlowShare * Seconds);
  }

  llvm::Error readInput() {
    if (Request.isForProject())
      return llvm::Error::success();
    for (const std::string &File : Request.Files)
      if (llvm::Error Problem = requireFile(File, "source file"))
        return Problem;
    if (Request.Files.empty())
      if (llvm::Error Problem = requireFile(Request.Program, "program"))
        return Problem;
    if (llvm::Error Problem = readPool(From.Pool).moveInto(Tests))
      return Problem;

    std::string Folder = From.WorkFolder;
    if (Folder.empty())
      Folder = llvm::sys::path::parent_path(From.Pool);
    From.WorkFolder = realPath(Folder.empty() ? "." : Folder);
    if (!llvm::sys::fs::is_directory(From.WorkFolder))
      return badInput("the work folder '" + Folder + "' does not exist",
                      {"give --workdir the folder that the tests run in"});
    return llvm::Error::success();
  }

  llvm::Error lockStore() {
    return StoreWriter::lock(Request.Store).moveInto(Out.Store);
  }

  llvm::Expected<BuiltProject> buildOrAdopt() {
    SharedBuild &Shared = Build.emplace(Request);
    Config Settings = Request.Settings;
    if (Shared.hasMutants() && expectsValgrind(Shared.store()))
      Settings.Environment.push_back(std::string(ForValgrind) + "=1");
    const auto Make = [&](const Choice &Compiled) {
      const CheckoutRequest Checkout = {
          .Folder = From.Project,
          .Store = Shared.store(),
          .Settings = Settings,
          .Wanted = Compiled,
          .Jobs = Request.Jobs,
          .TestSeconds = From.Caps.TimeoutSeconds,
          .Flags =
              Request.Survivors ? sanitizerFlags() : std::vector<std::string>(),
          .Deadline = Out.Deadline,
          .SlowSeconds = Out.SlowSeconds,
          .Replacements = Request.Replacements};
      return Request.Build.empty() ? buildCheckout(Checkout)
                                   : adoptBuild(Checkout, Request.Build);
    };
    return Request.Build.empty() ? Shared.update(Make) : Make(Request.Wanted);
  }

  llvm::Error buildProject() {
    llvm::Expected<BuiltProject> Built = buildOrAdopt();
    if (!Built)
      return Built.takeError();
    if (Request.Build.empty())
      for (const std::string &Line : describeChangedFlags(Built->WorkFolder))
        llvm::errs() << "  " << Line << '\n';
    From.WorkFolder = Built->WorkFolder;
    From.Built = Built->Built;
    Sources = Built->Sources;
    Program.Executable = Built->Stamp;
    Program.CompilerFolder = Built->CompilerFolder;
    // fep does not know the files behind a build that the user made, so it
    // cannot tell whether the roads that it learnt still hold.
    Out.Project = std::make_unique<Roads>(
        *Built, Request.Store,
        (Request.IsFresh && !Request.ContinuesLast) || !Request.Build.empty());
    Out.StopsAtValgrind = Request.Build.empty() && !Request.OnlyRecords &&
                          !Request.Survivors && !expectsValgrind(Request.Store);
    Tests = Out.Project->directTests();
    // Some test has to come first.
    if (llvm::all_of(Out.Project->runners(), [](const TestRunner &Runner) {
          return llvm::all_of(Runner.Tests, std::mem_fn(&ListedTest::IsSlow));
        }))
      Out.SlowSeconds.reset();
    Out.Files = std::move(Built->Files);
    Out.CompiledUnits = std::move(Built->Units);

    From.Caps.HasShadowMemory = Built->HasShadowMemory;
    return llvm::Error::success();
  }

  llvm::Error build() {
    if (Request.Files.empty()) {
      Program.Executable = realPath(Request.Program);
      Program.Name = From.ProgramName =
          llvm::sys::path::filename(Request.Program);
      From.Unmutated = unmutatedFilesOf(Program.Executable);
      return llvm::Error::success();
    }
    llvm::Expected<ScratchFolder> Folder = ScratchFolder::create();
    if (!Folder)
      return Folder.takeError();
    Out.Scratch.emplace(std::move(*Folder));
    auto Built = buildProgram(
        {Request.Files, From.Flags, Request.Wanted, Request.Jobs, Out.Deadline},
        *Out.Scratch);
    if (!Built)
      return Built.takeError();
    Program.Executable = Built->Executable;
    Program.Name = From.ProgramName = llvm::sys::path::stem(Request.Files[0]);
    From.LinkedStatically = Built->IsStatic;
    PassedThrough = std::move(Built->PassedThrough);
    for (const Compilation &Command : PassedThrough)
      From.Unmutated.push_back(Command.File);
    return llvm::Error::success();
  }

  llvm::Error allowShadowMemory() {
    std::set<std::string> Programs = {Program.Executable};
    if (!Request.Build.empty())
      for (const Test &T : Tests)
        Programs.insert(T.Command.Executable);
    Program.Caps.HasShadowMemory = From.Caps.HasShadowMemory |=
        llvm::any_of(Programs, hasShadowMemory);
    return llvm::Error::success();
  }

  llvm::Error keepSampleOfTests() {
    if (!Request.TestSample)
      return llvm::Error::success();
    const std::vector<Test> All = std::exchange(Tests, {});
    const llvm::BitVector Kept = sampleTests(
        All, llvm::BitVector(All.size(), true), *Request.TestSample, From.Seed);
    for (const unsigned Index : Kept.set_bits())
      Tests.push_back(All[Index]);
    return llvm::Error::success();
  }

  size_t countTests(llvm::function_ref<bool(const ReferenceRun &)> Has) const {
    return llvm::count_if(Surveyed.References, Has);
  }

  /// A shard surveys only its own tests if it can. It needs them all if tests
  /// are divided into parts, or if one might load a library that others do not.
  llvm::Error surveyPool() {
    if (!From.LinkedStatically || From.Share.Of == 0 ||
        Tests.size() < std::max<size_t>(EnoughTests, From.Share.Of))
      return survey(Out.hastyProgram(), Tests, Out.workers())
          .moveInto(Surveyed);
    std::vector<Test> Own;
    for (const auto &[Index, T] : llvm::enumerate(Tests))
      if (From.Share.has(Index))
        Own.push_back(T);
    if (llvm::Error Problem =
            survey(Program, Own, Out.workers()).moveInto(Surveyed))
      return Problem;
    std::vector<ReferenceRun> Found = std::exchange(Surveyed.References, {});
    Surveyed.References.resize(Tests.size());
    auto Next = Found.begin();
    for (auto [Index, Reference] : llvm::enumerate(Surveyed.References))
      if (From.Share.has(Index))
        Reference = std::move(*Next++);
      else
        Reference.SetAside = NotInRun;
    return llvm::Error::success();
  }

  llvm::Error recordHistories() {
    if (llvm::Error Problem =
            Request.isForProject()
                ? surveyProject(Out, Request.Settings.SkipTests,
                                Request.SetsAsideFailing || Request.Survivors ||
                                    Request.IsOfBase)
                : surveyPool())
      return Problem;
    // A step that the deadline has cut short may have found too little.
    if (Out.workers().isOverdue())
      return llvm::make_error<OutOfTime>(FirstRuns);
    if (Request.isForProject())
      if (llvm::Error Problem = refuseFreestanding(Out))
        return Problem;
    if (Surveyed.Units.empty() && Request.isForProject())
      if (llvm::Error Cause = explainUnmeasurable(From.WorkFolder, Out.Files))
        return Cause;
    if (Surveyed.Units.empty() && Request.isForProject())
      return badInput(
          "no test ran any code that fep built",
          {"the build must use $CC, cc, gcc or clang, and the tests what it "
           "makes; a build of your own must use fep-instrument",
           "C++ is not mutated, and neither is C that a C++ compiler compiles",
           "fep.toml can give other commands; 'fep init' writes one"});
    if (Surveyed.Units.empty())
      return badInput(
          "no test ran any code that fep-instrument compiled",
          {"build the program with it, as in: make CC=fep-instrument",
           "a program that cannot start, for want of a library or of memory "
           "(--max-memory), looks the same"});
    if (!Request.SetsAsideFailing &&
        !countTests([](const ReferenceRun &Reference) {
          return Reference.SetAside.empty();
        }))
      return Request.Survivors ? llvm::make_error<NoSoundTest>()
                               : noTestRepeats();
    if (const size_t Crashes = countTests([](const ReferenceRun &Reference) {
          return Reference.Run.Status.Signal != 0;
        });
        Crashes && !Request.isForProject())
      warn(
          fmt::format("the program dies by a signal on {} of {} tests without "
                      "any mutant",
                      Crashes, Tests.size()),
          {"that is taken as their right result; fep export tests lists them"});
    const size_t Slower = countTests([&](const ReferenceRun &Reference) {
      return Reference.SetAside.empty() && Reference.Fastest != Program.Fastest;
    });
    if (Slower && From.Engine != "auto" && !Program.OnlyRecords)
      warn(fmt::format("the {} engine cannot serve {} of {} tests", From.Engine,
                       Slower, Tests.size()),
           {"it cannot undo all that they do, such as starting a thread; a "
            "slower engine takes them"});
    return llvm::Error::success();
  }

  llvm::Error noticeSpared() {
    if (!Build)
      return llvm::Error::success();
    if (llvm::Error Problem =
            Build->hasSparedTooMuch(Surveyed).moveInto(MustBuildAgain))
      return Problem;
    if (MustBuildAgain)
      llvm::errs() << "  the tests use more of a C file that one of them "
                      "includes, which needs another build\n";
    return llvm::Error::success();
  }

  llvm::Error buildForValgrind() {
    llvm::errs()
        << "  the tests run under Valgrind, which needs another build\n";
    MustBuildAgain = true;
    return setExpectsValgrind(Request.Store, true);
  }

  llvm::Error noticeValgrind() {
    if (Request.OnlyRecords || Request.Survivors)
      return llvm::Error::success();
    const bool IsUsed = ranUnderValgrind(Surveyed);
    if (IsUsed && !isBuiltForValgrind(Surveyed))
      return badInput(
          "the tests run under Valgrind, but the code is not built for that",
          {fmt::format("compile it with -D{}; Valgrind would otherwise kill "
                       "harmless mutants",
                       ForValgrind)});
    return Out.Project && Request.Build.empty() && !IsUsed &&
                   !Out.hasTestsPutLast()
               ? setExpectsValgrind(Request.Store, false)
               : llvm::Error::success();
  }

  /// A program that is only recorded may have been built with mutants.
  static void forgetMutants(Unit &U) {
    U.Operators.clear();
    U.Mutants.clear();
    U.VariantMutants.clear();
    U.VariantAnchors.clear();
    U.Chosen = {};
  }

  llvm::Error assembleProgram() {
    addUnloadedUnits(Out);
    if (Request.OnlyRecords)
      llvm::for_each(Surveyed.Units, forgetMutants);
    else if (Build)
      Build->choose(Surveyed.Units, Sources);
    return assemble(Surveyed.Units, Sources).moveInto(Whole);
  }

  llvm::Error describeProgram() {
    llvm::append_range(Whole.Subject.Compilations, PassedThrough);
    for (const Unit &U : Surveyed.Units)
      for (const std::string &Name : U.Operators)
        if (!llvm::is_contained(From.Operators, Name))
          From.Operators.push_back(Name);
    From.Choice = Whole.Choice;
    if (Request.TestSample)
      From.Choice.push_back("--sample-tests=" + Request.TestSample->text());
    From.Excluded = Whole.Excluded;
    for (const Skip &S : Whole.Skips)
      From.Exclusions.push_back(
          fmt::format("{}:{}: {}", S.Where.File, S.Where.Line, S.Reason));
    // These patterns are fep's own. Many a changed line has no mutant, so do
    // not warn of them.
    if (!Request.Diff.empty() || Request.Survivors)
      llvm::erase_if(Whole.Unmatched, [](llvm::StringRef Pattern) {
        return Pattern.starts_with("--lines=./");
      });
    warnOfChoice(Whole);
    describeFiles(Out, Sources, Request.Settings);
    if (Out.hasTestsPutLast())
      From.Unloaded.clear();
    else if (Out.Kept)
      if (llvm::Error Problem = Out.Kept->noteAllTests())
        return Problem;
    return checkNotEmpty();
  }

  llvm::Error checkNotEmpty() const {
    if (Request.OnlyRecords
            ? !Whole.Subject.Graphs.empty()
            : !Whole.Subject.Mutants.empty() ||
                  (!Request.Diff.empty() && !From.Operators.empty()))
      return llvm::Error::success();
    if (Request.OnlyRecords && !Request.isForProject())
      return badInput("no function to measure",
                      {"name the C files that define the program's functions"});
    if (!Request.OnlyRecords && From.Operators.empty())
      return badInput("no mutants, as no operator is built in",
                      {"choose some, or use 'fep record' for histories alone"});
    if (Whole.Excluded.total() == 0 && isCxxProject(Out.Files))
      return cxxIsNotMutated();
    if (Request.isForProject() && Whole.Excluded.total() == 0) {
      std::vector<std::string> Notes = {
          "the tests run no code that fep measures; if it has taken your "
          "library for test code, correct that with test-files in fep.toml"};
      llvm::append_range(Notes, unmeasuredLines(From));
      return badInput(
          Request.OnlyRecords ? "no function to measure" : "no mutants", Notes);
    }
    return noMutants(Whole.Excluded);
  }

  const MeasureRequest &Request;
  Prepared &Out;
  Provenance &From;
  Target &Program;
  std::vector<Test> &Tests;
  Survey &Surveyed;
  Assembly &Whole;
  /// Where the compiler found the project's files.
  std::string Sources;
  std::vector<Compilation> PassedThrough;
  /// Only a project has this.
  std::optional<SharedBuild> Build;
  bool MustBuildAgain = false;
};

llvm::Expected<std::unique_ptr<Prepared>>
prepareAsAsked(const MeasureRequest &Request, BuildHook OnBuilt) {
  auto Ready = std::make_unique<Prepared>();
  Preparer Steps(Request, *Ready);
  if (llvm::Error Problem = Steps.runBuild())
    return Problem;
  llvm::Expected<bool> GoesOn = OnBuilt ? OnBuilt(*Ready) : true;
  if (!GoesOn)
    return GoesOn.takeError();
  if (!*GoesOn)
    return nullptr;
  if (OnBuilt)
    if (llvm::Error Problem = Steps.goInStages())
      return Problem;
  MeasureRequest Again = Request;
  if (llvm::Error Problem = Steps.runTests()) {
    // The other tests may be too few to go on with.
    if (!Ready->hasTestsPutLast() || Problem.isA<OutOfTime>() ||
        llvm::any_of(Ready->Surveyed.References,
                     std::mem_fn(&ReferenceRun::Fails)))
      return Problem;
    llvm::consumeError(std::move(Problem));
    Again.PutsTestsLast = false;
  } else if (!Steps.mustBuildAgain()) {
    return Ready;
  }
  // This releases the store's lock.
  Ready.reset();
  return prepareAsAsked(Again, OnBuilt);
}

/// Prepares a run of `--diff`. A pool's program is built anew for each run. So
/// if only the changed lines can matter, it gets only their mutants, and no
/// probes for data flow.
llvm::Expected<std::unique_ptr<Prepared>>
prepareDiff(const MeasureRequest &Request, BuildHook OnBuilt) {
  llvm::Expected<DiffScope> Scope = DiffScope::of(Request);
  if (!Scope)
    return Scope.takeError();
  MeasureRequest Narrow = Request;
  std::optional<std::string> Lines;
  if (!Request.Wanted.Given.contains("lines") && !Request.Files.empty() &&
      (Lines = Scope->lines())) {
    Narrow.Wanted.Given["lines"] = *Lines;
    Narrow.Wanted.Given["criterion"] = "branch";
    if (llvm::Error Problem =
            parseChoice(Narrow.Wanted.Given).moveInto(Narrow.Wanted))
      return Problem;
  }
  std::unique_ptr<Prepared> Ready;
  if (llvm::Error Problem = prepareAsAsked(Narrow, OnBuilt).moveInto(Ready))
    return Problem;

  const Program &Subject = Ready->Whole.Subject;
  llvm::BitVector Kept = Scope->changedIn(Ready->Whole), Suspects;
  if (llvm::Error Problem = Scope->suspectsIn(Subject).moveInto(Suspects))
    return Problem;
  for (const unsigned Index : Suspects.reset(Kept).set_bits())
    Ready->Suspects.insert(Subject.Mutants[Index].Id);
  Kept |= Suspects;
  if (Request.MarkedIn) {
    llvm::BitVector Marked = Request.MarkedIn(Subject);
    for (const unsigned Index : Marked.reset(Kept).set_bits())
      Ready->MarkBearers.insert(Subject.Mutants[Index].Id);
    Kept |= Marked;
  }
  Ready->keepOnly(Kept);
  Provenance &From = Ready->From;
  From.KnewKillers = Scope->knowsKillers();
  if (Lines)
    llvm::erase(From.Choice, "--lines=" + *Lines);
  From.Choice.push_back(DiffOption + Request.Diff);
  return Ready;
}

} // namespace

void Prepared::keepOnly(const llvm::BitVector &Kept) {
  narrow(Whole, Exclusion::Lines, Kept);
  From.Excluded = Whole.Excluded;
}

bool Prepared::hasTestsPutLast() const {
  return llvm::any_of(Surveyed.References, [](const ReferenceRun &Reference) {
    return Reference.SetAside == PutLast;
  });
}

Target Prepared::hastyProgram() const {
  Target Hasty = Program;
  // A slow build leaves less of the budget.

  if (Tests.size() > 1 && SlowSeconds && Deadline)
    Hasty.SlowSeconds = std::min(
        *SlowSeconds, std::max(1.0, -SlowShare * secondsSince(*Deadline)));
  return Hasty;
}

static llvm::Expected<LoneJudge> loneJudgeOf(const Prepared &Ready) {
  Results SoFar = {Ready.From, Ready.Whole.Subject, Ready.Tests, {}, {}, {},
                   {}};
  for (const ReferenceRun &Reference : Ready.Surveyed.References) {
    History &Past = SoFar.Histories.emplace_back();
    Past.SetAside = Reference.SetAside;
    Past.ByRunner = Reference.ByRunner;
  }
  return makeLoneJudge(std::move(SoFar), Ready.Jobs, Ready.Deadline);
}

JudgeContext Prepared::judgeContext() const {
  // The judge is made on first use, since it is seldom needed and costs a
  // build.
  const auto Judge = std::make_shared<std::optional<LoneJudge>>();
  const auto FailsAlone =
      [this, Judge](unsigned Mutant,
                    size_t Test) -> llvm::Expected<std::optional<bool>> {
    if (!*Judge)
      *Judge = llvm::expectedToOptional(loneJudgeOf(*this)).value_or(nullptr);
    if (!**Judge)
      return std::nullopt;
    llvm::Expected<bool> Fails = (**Judge)(Mutant, Test);
    if (!Fails)
      return Fails.takeError();
    return std::optional(*Fails);
  };
  return {Program, Tests, Surveyed, Whole, workers(), FailsAlone};
}

llvm::Expected<std::unique_ptr<Prepared>> prepare(const MeasureRequest &Request,
                                                  BuildHook OnBuilt) {
  return (Request.Diff.empty() ? prepareAsAsked : prepareDiff)(Request,
                                                               OnBuilt);
}

} // namespace fep
