#include "study/Conduct.h"

#include "exchange/FaultTable.h"
#include "exchange/FepTable.h"
#include "results/Marks.h"
#include "results/OpenStore.h"
#include "results/Prerequisites.h"
#include "results/ScoredRun.h"
#include "study/Load.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include <fmt/format.h>
#include <set>

namespace fep {

llvm::ArrayRef<StudyKind> allStudies() {
  static const StudyKind All[] = {
      {"fepc",
       "FEPC suites against random suites of the same size (Chen)",
       makeFepcExperiment,
       1000,
       "statement",
       StudyKind::Need::Feps,
       {"--pairs", "--confidence", "--method", "--fep", "--matrix", "--faults",
        "--criterion", "--base", "--fault-notes"}},
      {"minimization",
       "What minimizing a suite saves and loses (Wong et al.)",
       makeMinimizationExperiment,
       30,
       "block",
       StudyKind::Need::Coverage,
       {"--suites", "--sizes", "--coverage-levels", "--fault-set",
        "--criterion", "--matrix", "--faults", "--fault-notes"}},
      {"dataflow",
       "Mutation against data flow (Offutt and Tewary)",
       makeDataflowExperiment,
       5,
       "all-uses",
       StudyKind::Need::KillsByFunction,
       {"--suites", "--criterion"}},
  };
  return All;
}

std::vector<std::string> studyNames() {
  std::vector<std::string> Names;
  for (const StudyKind &Each : allStudies())
    Names.emplace_back(Each.Name);
  return Names;
}

const StudyKind &studyNamed(llvm::StringRef Name) {
  const llvm::ArrayRef<StudyKind> All = allStudies();
  return *std::ranges::find(All, Name, &StudyKind::Name);
}

/// The command that would complete a run: the run's own, without the options
/// that cut it short. It works from the current folder.
static std::string completion(const Provenance &From,
                              const std::string &Store) {
  if (From.Arguments.empty())
    return "the same 'fep run', without --first-kill or --budget";
  const bool IsHere = From.Project == currentFolder();
  std::string Line =
      (IsHere ? "" : "cd " + shellWord(From.Project) + " && ") + "fep";
  const auto Flags = llvm::find(From.Arguments, "--");
  for (auto Word = From.Arguments.begin(); Word < Flags; ++Word) {
    const llvm::StringRef Option = llvm::StringRef(*Word).split('=').first;
    if (Option == "--budget" || Option == "--store")
      Word += Option == *Word ? 1 : 0;
    else if (Option != "--first-kill" && Option != "--fresh")
      Line += " " + shellWord(*Word);
  }
  const std::string Folder =
      realPath(llvm::sys::fs::is_directory(Store)
                   ? Store
                   : llvm::sys::path::parent_path(realPath(Store)).str());
  if (Folder != From.Project + "/" + DefaultStore)
    Line += " --store " + shellWord(Folder);
  for (const std::string &Word : llvm::make_range(Flags, From.Arguments.end()))
    Line += " " + shellWord(Word);
  return Line;
}

static llvm::Error requireComplete(const Results &Run,
                                   const std::string &Store) {
  if (Run.Complete && !Run.From.StopsAtFirstKill)
    return llvm::Error::success();
  return badInput(
      fmt::format(
          "a study needs every cell, and the run in '{}' is incomplete: {}",
          printable(Store), whyIncomplete(Run)),
      {Run.isImported() ? "repeat 'fep import' with --replace, and a matrix "
                          "with no empty cell"
       : Run.From.Share.Of
           ? "join its shards with: fep merge STORE..."
           : "complete it with: " + printable(completion(Run.From, Store))});
}

static llvm::Expected<StudySubject> readStore(const StudyKind &Kind,
                                              const StudyDesign &Plan,
                                              const StudySource &From,
                                              OutputGuard &Files) {

  auto Store = StoreReader::open(From.Store);
  if (!Store)
    return Store.takeError();
  if (llvm::Error E = requireComplete((*Store)->results(), From.Store))
    return E;
  warnOfChangedTests((*Store)->results(), From.Store);
  Files.protect((*Store)->results(), From.Store);
  // Each store of a pooled study has its own marks.
  std::string Root = rootOf((*Store)->results(), From.Store);
  if (!llvm::sys::fs::exists(Root + "/" + MarksPath))
    Root.clear();
  llvm::Expected<ScoredRun> Data =
      ScoredRun::of(std::move(Store), From.Store, "", Root);
  if (!Data)
    return Data.takeError();
  const Results &Run = Data->run();
  const bool IsDataflow = Kind.Needs == StudyKind::Need::KillsByFunction;
  std::vector<std::string> Wanted = {Plan.Criterion};
  if (IsDataflow)
    Wanted.emplace_back(MutationGoal);
  if (!Plan.Base.empty())
    Wanted.push_back(Plan.Base);
  if (llvm::Error E = requireGoals(Wanted, Run))
    return E;
  if (Kind.Needs == StudyKind::Need::Feps && From.Feps.empty())
    if (llvm::Error E = requireExposure(Run, "the FEPC study"))
      return E;

  llvm::Expected<StudySubject> Made = studySubjectOf(
      *Data->Store, Data->Counts, Data->Excluded, Plan.Criterion);
  if (!Made)
    return Made;
  Made->Marks = Data->Alike.marks().size() + Data->Excluded.marks().size();
  if (IsDataflow)
    keepMutatedFunctions(*Made, Run.Subject, Data->Excluded, Plan.Criterion);
  if (const Criterion *Known = criterionNamed(Plan.Criterion))
    if (const auto Names = notMeasured(Run.Subject, *Known); !Names.empty())
      Made->Notes.push_back(
          fmt::format("some functions are too large for {}: {}.",
                      Plan.Criterion, someOf(Names, 3)));
  return Made;
}

static llvm::Error addUsersTables(StudySubject &Into, const StudySource &From) {
  const auto IdsOf = [&](const Goal *Of) {
    std::vector<std::string> Ids;
    for (const unsigned Index : Of ? Of->Items : std::vector<unsigned>())
      Ids.push_back(Into.Known.Items[Index].Id);
    return Ids;
  };
  const auto Statements =
      IdsOf(From.Store.empty() ? &Into.Known.All.front()
                               : Into.Known.named("statement"));
  if (!From.Feps.empty())
    if (llvm::Error E =
            readFepTable(From.Feps, Statements).moveInto(Into.GivenFeps))
      return E;
  if (From.FaultNotes.empty())
    return llvm::Error::success();
  return readFaultNotes(From.FaultNotes, IdsOf(Into.Known.named(FaultGoal)),
                        Statements)
      .moveInto(Into.FaultFacts);
}

static llvm::Expected<StudySubject> readSubject(const StudyKind &Kind,
                                                const StudyDesign &Plan,
                                                const StudySource &From,
                                                OutputGuard &Files) {
  for (const std::string &Path :
       {From.Matrix, From.Faults, From.Feps, From.FaultNotes})
    Files.protect(Path, "an input of the study");
  llvm::Expected<StudySubject> Made =
      From.Store.empty() ? studySubjectOf(From.Matrix, From.Faults)
                         : readStore(Kind, Plan, From, Files);
  if (!Made)
    return Made;
  if (llvm::none_of(Made->Required, [&](unsigned Index) {
        return Made->Known.Items[Index].Tests.any();
      }))
    return badInput(
        fmt::format("no test in '{}' covers anything for this study",
                    printable(From.Store + From.Matrix)),
        {"give it tests that run the measured code"});
  if (llvm::Error E = addUsersTables(*Made, From))
    return E;
  return Made;
}

/// Every setting that decides the result, under the name of its option.
static Record optionsOf(const StudyKind &Kind, const StudyDesign &Plan,
                        const StudySource &First) {
  std::vector<std::string> Levels;
  for (const auto [Digits, PowerOfTen] : Plan.Confidences)
    Levels.push_back("0." + std::to_string(PowerOfTen + Digits).substr(1));
  const auto List = [](const auto &Items) {
    return Items.empty() ? "none" : fmt::format("{}", fmt::join(Items, ","));
  };
  const std::pair<llvm::StringRef, std::string> All[] = {
      {"--pairs", std::to_string(Plan.Repeats)},
      {"--suites", std::to_string(Plan.Repeats)},
      {"--confidence", List(Levels)},
      {"--method", First.Feps.empty() ? List(Plan.Methods) : ""},
      {"--criterion",
       Kind.Needs == StudyKind::Need::Feps && Plan.Criterion == Kind.Criterion
           ? ""
           : Plan.Criterion},
      {"--base", Plan.Base},
      {"--sizes", List(Plan.Sizes)},
      {"--coverage-levels", List(Plan.Coverages)},
      {"--fault-set", Plan.Faults}};
  Record Options;
  for (const auto &[Option, Text] : All)
    if (Kind.takes(Option) && !Text.empty())
      Options.push_back({Option.drop_front(2).str(), Text});
  Options.push_back({"seed", std::to_string(Plan.Seed)});
  return Options;
}

/// Adds a row to the table that repeats the main fields of `Paper::Origins` for
/// people to read.
static void addToDigest(const StudySubject &Read, Table &Origins) {
  const auto Field = [&](llvm::StringRef Name) {
    const auto Own =
        std::ranges::find(Read.Provenance, Name, &fep::Field::Name);
    return Own == Read.Provenance.end() ? Value() : Own->Content;
  };
  Origins.add({Read.Name, Read.testCount(), Read.Mutants.size(), Read.Marks,
               Field("fep_version"), Field("compiler"), Field("commit"),
               Read.Command.empty() ? Value() : Read.Command});
}

/// Adds \p From to the command and the origins.
static void noteSource(const StudySource &From, const StudySubject &Read,
                       Paper &Into) {
  Record Fields = {{"program", Read.Name},
                   {"tests", Read.testCount()},
                   {"mutants", Read.Mutants.size()},
                   {"marks", Read.Marks}};
  for (const auto &[Option, Text] : {std::pair("store", From.Store),
                                     {"matrix", From.Matrix},
                                     {"faults", From.Faults},
                                     {"fep", From.Feps},
                                     {"fault_notes", From.FaultNotes}})
    if (!Text.empty())
      Fields.push_back({Option, Text});
  Fields.push_back({"command", Read.Command.empty() ? Value() : Read.Command});
  Fields.push_back(
      {"run", Read.Provenance.empty() ? Value() : Read.Provenance});
  Into.Origins.emplace_back(std::move(Fields));
  if (!From.Store.empty())
    Into.Command +=
        " " + shellWord((From.Store.starts_with('-') ? "./" : "") + From.Store);
  for (const auto &[Option, Text] : {std::pair(" --matrix=", From.Matrix),
                                     {" --faults=", From.Faults},
                                     {" --fep=", From.Feps},
                                     {" --fault-notes=", From.FaultNotes},
                                     {" --name=", From.Name}})
    if (!Text.empty())
      Into.Command += Option + shellWord(Text);
}

llvm::Expected<Paper> conduct(const StudyKind &Kind, StudyDesign Plan,
                              llvm::ArrayRef<StudySource> Sources,
                              unsigned Jobs, const std::string &Version,
                              OutputGuard &Files) {
  llvm::parallel::strategy = llvm::hardware_concurrency(Jobs);

  if (Plan.Repeats == 0)
    Plan.Repeats = Kind.Repeats;
  if (Plan.Criterion.empty())
    Plan.Criterion = Kind.Criterion;
  for (std::string *Name : {&Plan.Criterion, &Plan.Base})
    if (const Criterion *Known = criterionNamed(*Name))
      *Name = Known->Name;

  Paper Result = {Kind.Name, Kind.Title, fmt::format("fep study {}", Kind.Name),
                  Version, optionsOf(Kind, Plan, Sources.front())};
  const std::unique_ptr<Experiment> Trials = Kind.Make(Plan);
  Table Origins({"program", "tests", "mutants", "marks", "fep", "compiler",
                 "commit", "command"});
  std::set<std::string> Taken = {"", Pooled};
  for (const StudySource &From : Sources) {
    llvm::Expected<StudySubject> Next = readSubject(Kind, Plan, From, Files);
    if (!Next)
      return Next.takeError();
    const std::string Stem = !From.Name.empty()   ? From.Name
                             : Next->Name.empty() ? "program"
                                                  : Next->Name;
    Next->Name = Stem;
    for (unsigned Copy = 2; !Taken.insert(Next->Name).second; ++Copy)
      Next->Name = fmt::format("{} ({})", Stem, Copy);
    noteSource(From, *Next, Result);
    addToDigest(*Next, Origins);
    for (const std::string &Note : Next->Notes)
      Result.Notes.push_back(Next->Name + ": " + Note);
    if (llvm::Error E = Trials->add(*Next, Result.Notes))
      return E;
  }
  for (const auto &[Option, Text] : Result.Options)
    Result.Command += " --" + Option + " " + std::get<std::string>(Text.Data);
  Trials->write(Result);
  Result.Tables.push_back({"origins", "How each program was measured",
                           Exhibit::Role::Detail, Origins, /*IsDigest=*/true});
  llvm::erase_if(Result.Figures,
                 [](const Figure &F) { return F.Points.empty(); });
  return Result;
}

} // namespace fep
