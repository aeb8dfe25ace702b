#include "generate/patch/Amplify.h"

#include "generate/patch/FuzzTargets.h"
#include "generate/patch/MeasuredCopy.h"
#include "generate/patch/Vetting.h"
#include "generate/scenario/Playing.h"
#include "generate/scenario/TestReader.h"
#include "support/Error.h"
#include "support/InterruptHook.h"
#include "support/Progress.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>

namespace fep {

namespace {

/// The last steps build and run the tests again. That takes about this many
/// times as long as all that comes before the search.
constexpr double CostOfEnd = 2;
/// The shares of the time in between at which the steps end.
constexpr double EndOfSearch = 0.8, EndOfTrimming = 1;

constexpr double ShareOfVetting = 0.3;

class Amplifier {
public:
  Amplifier(const GenerateRequest &Request, const Results &Stored,
            const MeasureRequest &Again, const std::string &Home)
      : Request(Request), Stored(Stored), Settings(Again.Settings),
        Plain(Stored, Home, Request.Jobs), Measured(Again) {}

  llvm::Expected<Generation> run(const std::set<std::string> &Ids) {
    for (const auto Step : {&Amplifier::readTests, &Amplifier::openStages})
      if (llvm::Error Problem = (this->*Step)())
        return Problem;
    SearchStart = Clock::now();
    if (Request.BudgetSeconds) {
      EndSeconds = CostOfEnd * secondsSince(Request.Start);
      SearchSeconds =
          *Request.BudgetSeconds - secondsSince(Request.Start) - EndSeconds;
      if (SearchSeconds <= 0)
        return badInput(
            fmt::format("the builds took {}, and the last checks need twice "
                        "that, so the budget leaves no time to search",
                        formatDuration(secondsSince(Request.Start))),
            {"give a --budget of well over " +
             formatDuration(secondsSince(Request.Start) + EndSeconds)});
    }

    const DeferredInterrupt OnCtrlC;
    std::vector<unsigned> Targets;
    for (const auto &[Index, M] : llvm::enumerate(Stored.Subject.Mutants))
      if (Ids.contains(M.Id))
        Targets.push_back(Index);
    TakeSearch Search(*In, Stages, Targets, Request.Seed,
                      Request.jobsPerRound());
    if (llvm::Error Problem = Search.search(
            workersUntil(EndOfSearch),
            Request.MostCandidates ? Request.MostCandidates : UINT64_MAX))
      return Problem;
    std::vector<StagedAddition> Additions;
    if (llvm::Error Problem =
            Search.additions(workersUntil(EndOfTrimming)).moveInto(Additions))
      return Problem;
    if (llvm::Error Problem = vet(Additions, *In, Plain,
                                  workersUntil(EndOfTrimming, ShareOfVetting)))
      return Problem;
    // The patch that is offered must be the one that was run.
    for (size_t Before = SIZE_MAX;
         std::exchange(Before, Additions.size()) != Additions.size();)
      if (llvm::Error Problem = confirm(Additions))
        return Problem;
    Generation Made = described(Additions);
    Made.Targets = Targets.size();
    Made.Candidates = Search.takesTried();
    describeFaults(Search.faults(), Made);
    return Made;
  }

private:
  /// \p ShareOfEnd adds a share of the time that is kept for the last steps.
  WorkerSetup workersUntil(double Share, double ShareOfEnd = 0) const {
    WorkerSetup Workers = In->Workers;
    Workers.HeedsStop = true;
    if (Request.BudgetSeconds)
      Workers.Deadline =
          after(SearchStart, Share * SearchSeconds + ShareOfEnd * EndSeconds);
    return Workers;
  }

  static llvm::Error noCase(const std::string &Why) {
    return badInput(
        Why, {"fep varies the cases in C or C++ that call the library's "
              "functions, in the files that test-files names",
              "for a program that scripts test, measure it with a pool: 'fep "
              "run --program FILE --tests POOL'",
              "'fep generate --only-proofs' finds equivalent mutants in any "
              "project"});
  }

  llvm::Error readTests() {
    llvm::errs() << "Building the tests with sanitizers\n";
    if (llvm::Error Problem = Plain.setUp(Request.deadline()))
      return Problem;
    std::vector<TestFile> Files;
    if (llvm::Error Problem = Plain.testFiles(Settings).moveInto(Files))
      return Problem;
    llvm::StringSet<> Library;
    for (const Component &Each :
         Stored.Subject.Components[ComponentKind::Function])
      Library.insert(Each.Function);
    for (TestFile &Each : Files)
      readTestFile(Each, Library);
    hostFuzzTargets(Files, Stored.From.Project, Plain.files(), Library);
    for (TestFile &Each : Files)
      if (llvm::Error Problem = dropUnplayable(Each))
        return Problem;
    llvm::erase_if(Files,
                   [](const TestFile &Each) { return Each.Scenarios.empty(); });
    if (Files.empty())
      return noCase("the project has no test case that fep can vary");
    All = std::make_unique<Repertoire>(std::move(Files));
    In = std::make_unique<Theatre>(
        Theatre{Stored, *All, {}, {}, {}, Plain.root()});
    return llvm::Error::success();
  }

  llvm::Error openStages() {
    std::vector<SourceFile> Players(All->files().size());
    for (auto [Index, Each] : llvm::enumerate(Players))
      if (llvm::Error Problem = withPlayer(*All, Index).moveInto(Each))
        return Problem;
    if (llvm::Error Problem = Plain.buildWith(Players))
      return Problem;
    std::vector<Test> Tests;
    if (llvm::Error Problem =
            Measured.buildWith(std::move(Players), *In).moveInto(Tests))
      return Problem;
    for (TestProgram &Each :
         findTestPrograms(In->Workers.WorkFolder, Tests, *All)) {
      auto Opened = Stage::open(*In, std::move(Each));
      if (!Opened)
        return Opened.takeError();
      if (*Opened)
        Stages.push_back(std::move(*Opened));
    }
    // A file that asserts nothing is more likely an example than a test.
    std::ranges::stable_partition(Stages, [&](const auto &Each) {
      return !All->fileOf(Each->seeds().front()).needsAssertHeader();
    });
    return Stages.empty() ? noCase("no test case runs soundly by itself")
                          : llvm::Error::success();
  }

  /// Leaves each addition only the kills that the project's tests confirm.
  llvm::Error confirm(std::vector<StagedAddition> &Additions) {
    std::set<std::string> Claimed;
    for (const Addition &Each : Additions)
      for (const unsigned Mutant : Each.Kills)
        Claimed.insert(Stored.Subject.Mutants[Mutant].Id);
    if (Claimed.empty())
      return llvm::Error::success();
    llvm::errs() << "Running the project's tests with the patch\n";
    auto Tried = Measured.tryWith(
        Draft(*All, Stored.Subject, Additions).texts(), Claimed);
    if (!Tried)
      return Tried.takeError();
    if (!Tried->Failing.empty())
      return withdraw(Additions, Tried->Failing);
    for (Addition &Each : Additions)
      llvm::erase_if(Each.Kills, [&](unsigned Mutant) {
        return !Tried->Killed.contains(Stored.Subject.Mutants[Mutant].Id);
      });
    llvm::erase_if(Additions,
                   [](const Addition &Each) { return Each.Kills.empty(); });
    return llvm::Error::success();
  }

  /// A test may compare what its program prints with a file, or count the
  /// cases. Nothing can be added to such a program.
  static llvm::Error withdraw(std::vector<StagedAddition> &Additions,
                              llvm::ArrayRef<Test> Failing) {
    const size_t Before = Additions.size();
    std::vector<std::string> Names;
    for (const Test &T : Failing) {
      Names.push_back(T.Name);
      llvm::erase_if(Additions, [&](const StagedAddition &Each) {
        const TestProgram &Own = Each.On->program();
        return Own.Listed ? Own.Listed->Name == T.Name
                          : llvm::StringRef(T.Line).contains(
                                llvm::sys::path::filename(Own.Path));
      });
    }
    const std::string What =
        "new cases make these tests fail: " + someOf(Names, 3);
    if (Additions.size() == Before)
      return broken(What,
                    {"such a test may compare the output of the others with a "
                     "file; leave it out with 'fep run --skip-tests'"});
    warn(What, {"the patch leaves their programs as they are"});
    return llvm::Error::success();
  }

  Generation described(llvm::ArrayRef<StagedAddition> Additions) const {
    const Draft Final(*All, Stored.Subject, Additions);
    Generation Made;
    Made.Patch = Final.files();
    for (const auto &[Index, Each] : llvm::enumerate(Additions)) {
      GeneratedTest &Described = Made.Tests.emplace_back(Final.placeOf(Index));
      Described.NewAssertions = Each.IsInPlace ? Each.Asserted.size() : 0;
      for (const unsigned Mutant : Each.Kills)
        Described.Kills.push_back(Stored.Subject.Mutants[Mutant].Id);
    }
    return Made;
  }

  void describeFaults(const std::map<std::string, Take> &Faults,
                      Generation &Into) const {
    std::vector<StagedAddition> Copies;
    for (const Take &Each : llvm::make_second_range(Faults))
      Copies.push_back({{Each, {}}});
    const Draft Showing(*All, Stored.Subject, Copies);
    Into.FaultsPatch = Showing.files();
    for (const auto &[Index, Fault] :
         llvm::enumerate(llvm::make_first_range(Faults)))
      Into.Faults.push_back({Fault, Showing.placeOf(Index),
                             "git apply " + shellWord(Request.faultsOutput())});
  }

  const GenerateRequest &Request;
  const Results &Stored;
  const Config Settings;
  PlainCopy Plain;
  MeasuredCopy Measured;
  std::unique_ptr<Repertoire> All;
  std::unique_ptr<Theatre> In;
  std::vector<std::unique_ptr<Stage>> Stages;
  Clock::time_point SearchStart;
  double SearchSeconds = 0, EndSeconds = 0;
};

} // namespace

llvm::Expected<Generation> amplify(const GenerateRequest &Request,
                                   const Results &Stored, MeasureRequest Again,
                                   const std::set<std::string> &Ids) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Again.Store = Scratch->path("store");
  return Amplifier(Request, Stored, Again, Scratch->path()).run(Ids);
}

} // namespace fep
