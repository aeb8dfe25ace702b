#include "Commands.h"
#include "model/Criterion.h"
#include "report/page/Page.h"
#include "report/paper/Typeset.h"
#include "study/Conduct.h"
#include "study/experiments/FaultSets.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

namespace {

class StudyCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkOptions(const StudyKind &Kind) const;
  llvm::Expected<std::vector<StudySource>>
  sources(const CommonOptions &Common) const;
  llvm::Error settleTable(const StudyKind &Kind, Format As);
  void print(const Paper &Whole, Format As) const;

  const Options *Line = nullptr;
  std::string Name, TableName, Folder;
  std::string Markdown, Latex, Html;
  std::vector<std::string> Stores, Matrices, Faults, Feps, Names, FaultNotes;
  StudyDesign Plan;
};

} // namespace

static std::string readConfidences(llvm::StringRef List,
                                   std::vector<Fraction> &Levels) {
  Levels.clear();
  for (const llvm::StringRef Word : llvm::split(List, ',')) {
    const std::optional<Fraction> Level = parseConfidence(Word.trim());
    if (!Level || Level->value() == 1)
      return "decimals between 0 and 1, such as 0.9,0.95";
    Levels.push_back(*Level);
  }
  std::ranges::sort(Levels, {}, &Fraction::value);
  Levels.erase(std::ranges::unique(Levels, {}, &Fraction::value).begin(),
               Levels.end());
  return "";
}

static void declareNumbers(Options &Line, const Options::Spelling &S,
                           std::vector<unsigned> &Numbers, unsigned Most) {
  Line.custom(S, [&Numbers, Most](const std::string &List) -> std::string {
    Numbers.clear();
    if (List == "none")
      return "";
    for (const llvm::StringRef Word : llvm::split(List, ','))
      if (unsigned &N = Numbers.emplace_back();
          !llvm::to_integer(Word.trim(), N, 10) || N == 0 || N > Most)
        return fmt::format("whole numbers from 1 to {}, or none", Most);
    llvm::sort(Numbers);
    Numbers.erase(llvm::unique(Numbers), Numbers.end());
    return "";
  });
}

void StudyCommand::declare(Options &Declared) {
  constexpr unsigned MostRepeats = 10'000, MostSize = 1'000'000;
  Line = &Declared;
  Declared.choice({"study", "STUDY", "fepc, minimization or dataflow"}, Name,
                  studyNames());
  Declared.require("study");
  Declared.texts({"stores", "DIR", "Stores to pool, in place of --store"},
                 Stores);

  Declared.heading("Programs; give each option once for each, in order");
  Declared.texts({"--matrix", "FILE", "Coverage, in place of a store"},
                 Matrices);
  Declared.texts({"--faults", "FILE", "The faults that go with --matrix"},
                 Faults);
  Declared.texts({"--fep", "FILE", "fepc: FEPs by line, in place of estimates"},
                 Feps);
  Declared.texts({"--fault-notes", "FILE",
                  "Rows of 'fault,class,cost,place' for the real faults"},
                 FaultNotes);
  Declared.texts({"--name", "NAME", "What to call the program"}, Names);

  Declared.heading("Design; the defaults are the papers'");
  Declared.integer({"--pairs", "N", "fepc: pairs at each confidence (1000)"},
                   Plan.Repeats, 2, MostRepeats);
  Declared.custom(
      {"--confidence", "LIST", "fepc: the levels (seven, from 0.1 to 0.995)"},
      [this](const std::string &List) {
        return readConfidences(List, Plan.Confidences);
      });
  Declared.choices(
      {"--method", "LIST", "fepc: basic and collapsed, or also mixture"},
      Plan.Methods, {"basic", "collapsed", "mixture"});
  Declared.choice(
      {"--base", "NAME", "fepc: a criterion that every suite covers too"},
      Plan.Base, criterionNames());
  Declared.integer(
      {"--suites", "N", "Suites in each group (minimization 30, dataflow 5)"},
      Plan.Repeats, 2, MostRepeats);
  std::vector<std::string> Criteria = criterionNames();
  Criteria.insert(Criteria.end(), {MutationGoal, WeakGoal});
  Declared.choice({"--criterion", "NAME",
                   "In place of statement (fepc), block (minimization) or "
                   "all-uses (dataflow)"},
                  Plan.Criterion, Criteria);
  declareNumbers(
      Declared,
      {"--sizes", "LIST", "minimization: sizes (50,100,150,200), or none"},
      Plan.Sizes, MostSize);
  declareNumbers(Declared,
                 {"--coverage-levels", "LIST",
                  "minimization: percentages (50 to 75 by 5), or none"},
                 Plan.Coverages, 100);
  Declared.choice(
      {"--fault-set", "NAME", "minimization: original, mutation or tough"},
      Plan.Faults, {FaultSetNames.begin(), FaultSetNames.end()});

  Declared.heading("Output; - is standard output");
  Declared.text({"--table", "NAME", "Give this table alone"}, TableName);
  Declared.text({"--markdown", "FILE", "The tables in Markdown"}, Markdown);
  Declared.text({"--latex", "FILE", "The tables in LaTeX"}, Latex);
  Declared.text({"--html", "FILE", "A page with the tables and figures"}, Html);
  Declared.text(
      {"--output", "DIR",
       "Every table in each form, the raw data, and the figures as SVG"},
      Folder);
  Declared.example("fep study fepc");
  Declared.example("fep study dataflow a/.fep b/.fep --output paper");
  Declared.example(
      "fep study minimization --matrix blocks.csv --faults faults.csv");
}

llvm::Error StudyCommand::checkOptions(const StudyKind &Kind) const {
  for (const StudyKind &Other : allStudies())
    for (const llvm::StringRef Option : Other.Options)
      if (Line->given(Option.str()) && !Kind.takes(Option))
        return badInput(
            fmt::format("the study {} does not take {}", Name, Option.str()),
            {"its own options are " + llvm::join(Kind.Options, ", ")});
  if (Kind.Needs == StudyKind::Need::KillsByFunction &&
      !Plan.Criterion.empty() && !criterionNamed(Plan.Criterion))
    return badInput("this study holds mutation against a coverage criterion",
                    {"give one such as --criterion all-defs"});
  if (Kind.Needs == StudyKind::Need::Feps && !Plan.Criterion.empty() &&
      (!Feps.empty() || !criterionNamed(Plan.Criterion) ||
       criterionNamed(Plan.Criterion)->depth() < Depth::Branches) &&
      Plan.Criterion != Kind.Criterion)
    return badInput("FEP is estimated for statements, or without --fep for "
                    "branches, conditions, pairs and paths",
                    {"give one such as --criterion branch, or give --base"});
  if (!Plan.Base.empty() && !Matrices.empty())
    return badInput(
        "--base needs a store's coverage, and --matrix has only one kind");
  if (!Feps.empty() && Line->given("--method"))
    return badInput(
        "--method does not go with --fep, whose columns are the methods");
  if (Plan.Sizes.empty() && Plan.Coverages.empty())
    return badInput("with no sizes and no coverage there is nothing to study");
  if (!Matrices.empty() && Kind.Needs == StudyKind::Need::Feps && Feps.empty())
    return badInput("a matrix of coverage has no mutants to estimate FEP from",
                    {"give --fep FILE too, or a store"});
  if (llvm::count(std::array{Markdown, Latex, Html}, "-") > 1)
    return badInput("only one form can go to standard output");
  if (llvm::sys::fs::exists(Folder) && !llvm::sys::fs::is_directory(Folder))
    return badInput(fmt::format("'{}' is not a folder", printable(Folder)),
                    {"give --output a folder, new or not"});
  return llvm::Error::success();
}

llvm::Expected<std::vector<StudySource>>
StudyCommand::sources(const CommonOptions &Common) const {
  const bool HasOwnStore = Common.Store != DefaultStore;
  if (int{!Stores.empty()} + int{!Matrices.empty()} + int{HasOwnStore} > 1)
    return badInput("give just one of --store, a list of stores, and --matrix",
                    {"'fep import' makes a store of matrices"});
  if (!Faults.empty() && Matrices.empty())
    return badInput("--faults goes with --matrix",
                    {"add faults to a store with 'fep import --faults FILE'"});
  std::vector<StudySource> All(
      std::max<size_t>(1, Stores.size() + Matrices.size()));
  if (Matrices.empty())
    All.front().Store = Common.Store;
  for (const auto &[Option, Given, Part] :
       {std::tuple("a store", &Stores, &StudySource::Store),
        {"--matrix", &Matrices, &StudySource::Matrix},
        {"--faults", &Faults, &StudySource::Faults},
        {"--fep", &Feps, &StudySource::Feps},
        {"--fault-notes", &FaultNotes, &StudySource::FaultNotes},
        {"--name", &Names, &StudySource::Name}}) {
    if (!Given->empty() && Given->size() != All.size())
      return badInput(fmt::format("{} is given {} for {}", Option,
                                  counted(Given->size(), "time"),
                                  counted(All.size(), "program")),
                      {"give it once for each, in the same order"});
    if (llvm::is_contained(*Given, ""))
      return badInput(fmt::format("{} cannot be empty", Option));
    for (auto [From, Text] : llvm::zip(All, *Given))
      From.*Part = Text;
  }
  return All;
}

/// Checks `--table` before the study runs, so that a slip costs no time.
llvm::Error StudyCommand::settleTable(const StudyKind &Kind, Format As) {
  Paper Empty;
  Kind.Make(Plan)->write(Empty);
  Plan.KeepsRaw = !Folder.empty();
  std::vector<std::string> Known;
  for (const Exhibit &Each : Empty.Tables) {
    if (As == Format::Text || !Each.IsDigest)
      Known.push_back(Each.Name);
    Plan.KeepsRaw |= Each.Name == TableName && Each.Use == Exhibit::Role::Raw;
  }
  if (TableName.empty() || llvm::is_contained(Known, TableName))
    return llvm::Error::success();
  return badInput(
      fmt::format("the study {} has no table '{}'", Name, printable(TableName)),
      {"its tables are " + llvm::join(Known, ", ")});
}

/// The table \p Only, or with "" those up to the role \p Most.
static std::vector<const Exhibit *>
chosen(const Paper &Whole, Exhibit::Role Most, const std::string &Only = "") {
  std::vector<const Exhibit *> Some;
  for (const Exhibit &Each : Whole.Tables)
    if (Only.empty() ? Each.Use <= Most : Each.Name == Only)
      Some.push_back(&Each);
  return Some;
}

void StudyCommand::print(const Paper &Whole, Format As) const {
  const auto Tables = chosen(Whole,
                             As == Format::Text ? Exhibit::Role::Summary
                                                : Exhibit::Role::Detail,
                             TableName);
  if (As == Format::Text)
    return printText(llvm::outs(), Whole, Tables);
  if (As == Format::Json)
    return printJson(llvm::outs(), Whole, Tables);
  for (const std::string &Note : Whole.Notes)
    warn(printable(Note));
  Tables.front()->Rows.printCsv(llvm::outs());
}

using Printer = std::function<void(llvm::raw_ostream &)>;
using Files = std::vector<std::pair<std::string, Printer>>;

static Printer
printer(void (*Print)(llvm::raw_ostream &, const Paper &, Exhibits),
        const Paper &Whole, std::vector<const Exhibit *> Tables) {
  return [=, &Whole](llvm::raw_ostream &OS) { Print(OS, Whole, Tables); };
}

static Printer page(const Paper &Whole) {
  return [&](llvm::raw_ostream &OS) { writeStudyHtml(OS, Whole); };
}

static Files everything(const Paper &Whole, const std::string &Folder) {
  const std::string Stem = Folder + "/" + Whole.Name;
  const auto Tables = chosen(Whole, Exhibit::Role::Detail);
  Files All = {{Stem + ".json", printer(printJson, Whole, Tables)},
               {Stem + ".md", printer(printMarkdown, Whole, Tables)},
               {Stem + ".html", page(Whole)}};
  for (const Exhibit &Each : Whole.Tables)
    if (!Each.IsDigest)
      All.emplace_back(Stem + "-" + Each.Name + ".csv",
                       [&](llvm::raw_ostream &OS) { Each.Rows.printCsv(OS); });
  for (const Exhibit *Each : Tables)
    All.emplace_back(Stem + "-" + Each->Name + ".tex",
                     printer(printLatex, Whole, {Each}));
  for (const Figure &Each : Whole.Figures)
    All.emplace_back(Stem + "-" + Each.Name + ".svg",
                     [&](llvm::raw_ostream &OS) { OS << svgOf(Each); });
  return All;
}

llvm::Expected<ExitCode> StudyCommand::run(const CommonOptions &Common) {
  const StudyKind &Kind = studyNamed(Name);
  if (llvm::Error E = checkOptions(Kind))
    return E;
  if (llvm::Error E = settleTable(Kind, Common.Output))
    return E;
  llvm::Expected<std::vector<StudySource>> Sources = sources(Common);
  if (!Sources)
    return Sources.takeError();
  if (!Folder.empty())
    if (const std::error_code Why = llvm::sys::fs::create_directories(Folder))
      return badInput(
          fmt::format("cannot make '{}': {}", printable(Folder), Why.message()),
          {"give --output another folder"});
  llvm::sort(Plan.Methods);
  Plan.Methods.erase(llvm::unique(Plan.Methods), Plan.Methods.end());
  Plan.Seed = Common.Seed;
  OutputGuard Guard;
  llvm::Expected<Paper> Whole =
      conduct(Kind, Plan, *Sources, Common.Jobs, version().str(), Guard);
  if (!Whole)
    return Whole.takeError();

  const auto Tables = chosen(*Whole, Exhibit::Role::Detail, TableName);
  Files Wanted = {{Markdown, printer(printMarkdown, *Whole, Tables)},
                  {Latex, printer(printLatex, *Whole, Tables)},
                  {Html, page(*Whole)}};
  if (!Folder.empty())
    llvm::append_range(Wanted, everything(*Whole, Folder));
  constexpr std::array Askers = {"--markdown", "--latex", "--html", "--output"};
  for (const auto &[Index, File] : llvm::enumerate(Wanted))
    if (llvm::Error E =
            Guard.claim(File.first, Askers[std::min(Index, Askers.size() - 1)]))
      return E;
  if (!llvm::is_contained(llvm::make_first_range(Wanted), "-"))
    print(*Whole, Common.Output);
  for (const auto &[Path, Print] : Wanted) {
    if (Path == "-")
      Print(llvm::outs());
    else if (!Path.empty())
      if (llvm::Error E = replaceFile(Path, [&](llvm::raw_ostream &OS) {
            Print(OS);
            return llvm::Error::success();
          }))
        return E;
  }
  return ExitCode::Done;
}

std::unique_ptr<Command> makeStudyCommand() {
  return std::make_unique<StudyCommand>();
}

} // namespace fep
