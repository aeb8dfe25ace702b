#include "generate/Subject.h"

#include "generate/NewPool.h"
#include "generate/OutputPlace.h"
#include "model/PlaceFilter.h"
#include "results/OutputGuard.h"
#include "results/Prerequisites.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/FindById.h"
#include "support/Text.h"
#include "verify/Builder.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

llvm::Error checkGenerable(const GenerateRequest &Request,
                           const ScoredRun &Stored) {
  const Results &Run = Stored.run();
  if (llvm::Error Problem = checkBuildable(Run, "generate tests for"))
    return Problem;
  if (llvm::Error Problem = Request.Covers
                                ? requireCoverage(Run, *Request.Covers)
                                : requireMutants(Run))
    return Problem;
  if (Run.From.Project != currentFolder())
    return badInput("these results are from a run in another folder",
                    {"run this command in " + printable(Run.From.Project)});
  if (const auto Changed = changedSources(Run, Run.From.Project);
      !Changed.empty())
    return badInput("the source has changed since the run: " +
                        someOf(Changed, 3),
                    {"repeat 'fep run' first"});
  if (!Request.writesTests())
    return llvm::Error::success();
  OutputGuard Guard;
  Guard.protect(Run, Request.Store);
  if (llvm::Error Problem = Guard.claim(Request.Output, "--output"))
    return Problem;
  if (!Run.From.isProject())
    return NewPool::checkPlace(Request.Output);
  if (Request.HitConfidence || Request.Covers)
    return badInput(
        std::string(Request.Covers ? "--criterion" : "--hit-numbers") +
            " is for a program with a pool",
        {"leave it out"});
  if (llvm::Error Problem = checkTestsRunApart(Run, "generate tests for"))
    return Problem;
  for (const std::string &Path : {Request.Output, Request.faultsOutput()})
    if (llvm::Error Problem = checkOutputPlace(Path, PatchHeading))
      return Problem;
  return llvm::Error::success();
}

Location placeWithin(const GenerateRequest &Request, Location Where) {
  Where.File = (std::filesystem::path(Request.Within.Project) / Where.File)
                   .lexically_normal();
  return Where;
}

static llvm::Expected<std::set<size_t>>
namedMutants(const GenerateRequest &Request, const ScoredRun &Stored) {
  std::set<size_t> Named;
  for (const std::string &Id : Request.MutantIds) {
    std::optional<size_t> Index;
    if (llvm::Error Problem =
            findById(Stored.subject().Mutants, Id).moveInto(Index))
      return Problem;
    if (!Index)
      return badInput("there is no mutant '" + printable(Id) + "'",
                      {"'fep export mutants' lists the ids"});
    if (const Fate Own = Stored.Counts.fate(*Index); !isAlive(Own))
      return badInput("mutant " + printable(Id) + " is " + name(Own).str(),
                      {"name one that has survived, or that is uncovered"});
    Named.insert(*Index);
  }
  return Named;
}

llvm::Expected<std::set<std::string>> targetsOf(const GenerateRequest &Request,
                                                const ScoredRun &Stored) {
  llvm::Expected<std::set<size_t>> Named = namedMutants(Request, Stored);
  if (!Named)
    return Named.takeError();
  PlaceFilter Places(Request.Within);
  std::set<std::string> Ids;
  for (const auto &[Index, M] : llvm::enumerate(Stored.subject().Mutants)) {
    const Fate Own = Stored.Counts.fate(Index);
    if (!Places.excludes(placeWithin(Request, M.Where), M.Function) &&
        (Named->empty() || Named->contains(Index)) &&
        (Request.ChecksProver ? Own == Fate::Killed : isAlive(Own)))
      Ids.insert(M.Id);
  }
  if (const std::vector<std::string> Unmatched = Places.unmatched();
      !Unmatched.empty())
    return badInput("no mutant matches " + someOf(Unmatched, 3),
                    {"'fep export mutants' lists their places"});
  return Ids;
}

/// The value of the run's `--program`, or "".
static std::string givenProgram(llvm::ArrayRef<std::string> Arguments) {
  for (auto [Index, Each] : llvm::enumerate(Arguments))
    if (llvm::StringRef Word = Each; Word == "--")
      break;
    else if (Word.consume_front("--program="))
      return Word.str();
    else if (Word == "--program" && Index + 1 < Arguments.size())
      return Arguments[Index + 1];
  return "";
}

llvm::Expected<MeasureRequest> requestLike(const GenerateRequest &Request,
                                           const Results &Stored) {
  const Provenance &Then = Stored.From;
  MeasureRequest Again;
  Again.Program = givenProgram(Then.Arguments);
  if (Then.isProject()) {
    if (llvm::Error Problem = readConfig(ConfigPath).moveInto(Again.Settings))
      return Problem;
    for (const auto &[T, Past] :
         llvm::zip_equal(Stored.Tests, Stored.Histories))
      if (!T.CaseOf && !Past.SetAside.empty() && Past.ByRunner.empty())
        Again.Settings.SkipTests.push_back(T.Name);
  } else if (Again.Program.empty()) {
    for (const Compilation &Unit : Stored.Subject.Compilations)
      Again.Files.push_back(Unit.Input);
  }
  Again.Store = Request.Store;
  Again.Jobs = Request.Jobs;
  Again.Start = Request.Start;

  Again.PutsTestsLast = false;
  Again.From.Flags = Then.Flags;
  Again.From.Pool = Then.Pool;
  Again.From.WorkFolder = Then.WorkFolder;
  Again.From.Engine = Then.Engine;
  Again.From.Caps = Then.Caps;
  Again.From.BudgetSeconds = Request.BudgetSeconds;

  // Paths are too many to tell a new one from an old.
  Settings Given = {{"criterion", Request.Covers
                                      ? "all-uses," + Request.Covers->Name.str()
                                      : "all-uses"},
                    {"project", Then.Project}};
  // The search logs comparisons at the sites of mutants, so it needs some even
  // after `fep record`.
  for (const llvm::StringRef Option : Then.Choice)
    if (!Stored.hasOnlyHistories() && !Option.starts_with(DiffOption) &&
        !Option.starts_with("--sample-tests"))
      Given.insert(Option.drop_front(2).split('='));
  if (llvm::Error Problem = parseChoice(Given).moveInto(Again.Wanted))
    return Problem;
  return Again;
}

llvm::Error storeGeneration(const Generation &Made, const std::string &Output,
                            StoreWriter &Store) {
  std::vector<Suggestion> Suggestions;
  for (const GeneratedTest &Each : Made.Tests)
    for (const std::string &Id : Each.Kills)
      Suggestions.push_back({Id, Output, Each.Line});
  return Store.addGenerated(Made.Proofs, Output, std::move(Suggestions));
}

llvm::Expected<std::unique_ptr<Prepared>>
rebuild(const GenerateRequest &Request, const Results &Stored) {
  constexpr uint64_t SurveyedTests = 40;
  llvm::Expected<MeasureRequest> Again = requestLike(Request, Stored);
  if (!Again)
    return Again.takeError();
  Again->TestSample = SampleSize{SurveyedTests};
  llvm::Expected<std::unique_ptr<Prepared>> Ready = prepare(*Again);
  if (Ready) {
    (*Ready)->Program.Name = Stored.From.ProgramName;
    (*Ready)->Deadline.reset();
  }
  return Ready;
}

/// As `shellWord`, but in bytes that a terminal can show and give back.
static std::string visibleWord(llvm::StringRef Text) {
  if (llvm::all_of(Text, llvm::isPrint))
    return shellWord(Text);
  std::string Format;
  for (const char Byte : Text)
    Format += llvm::isAlnum(Byte)
                  ? std::string(1, Byte)
                  : fmt::format("\\{:03o}", static_cast<uint8_t>(Byte));
  return "\"$(printf '" + Format + "')\"";
}

std::string reproducingCommand(const Results &Stored, const Test &T,
                               const std::string &Sanitizers) {
  constexpr const char *Name = "fep-sanitized";
  std::string Line = llvm::join(llvm::map_range(T.Arguments, visibleWord), " ");
  Line += " < " + visibleWord(T.Input.value_or("/dev/null"));
  const Provenance &From = Stored.From;
  std::vector<std::string> Build = {"clang", "-g", "-w"};
  for (const Compilation &Unit : Stored.Subject.Compilations)
    Build.push_back(Unit.File);
  llvm::append_range(Build, From.Flags.empty()
                                ? Stored.Subject.Compilations.front().Flags
                                : From.Flags);
  llvm::append_range(Build,
                     std::vector<std::string>{"-O0", "-fsanitize=" + Sanitizers,
                                              "-lm", "-o", Name});
  const std::filesystem::path Folder = From.WorkFolder;
  const std::string Down = Folder.lexically_relative(From.Project);
  const std::string Up =
      std::filesystem::path(From.Project).lexically_relative(Folder) / Name;
  return llvm::join(llvm::map_range(Build, shellWord), " ") + " && " +
         (Down == "." ? "" : "(cd " + shellWord(Down) + " && ") +
         shellWord(Up) + " " + Line + (Down == "." ? "" : ")");
}

} // namespace fep
