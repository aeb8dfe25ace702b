#include "Commands.h"
#include "model/PlaceFilter.h"
#include "report/formats/Formats.h"
#include "report/page/Page.h"
#include "report/text/FindingsReport.h"
#include "results/Baseline.h"
#include "results/ScoredRun.h"
#include "study/Conduct.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>
#include <fnmatch.h>

namespace fep {

namespace {

struct ReportFormat {
  const char *Option;
  const char *Help;
  std::function<llvm::Error(llvm::raw_ostream &, const ReportData &)> Write;
  /// The format has every result, so no filter of findings applies.
  bool HasAllResults = false;
  /// Where it goes, if it was asked for.
  std::string Path = {};
};

class ReportCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error narrow(ReportData &From);

  llvm::Error print(const ReportData &From, Format As) const;

  const Options *Line = nullptr;
  std::vector<ReportFormat> Formats = {
      {"--html", "One page with everything, which works offline",
       [this](llvm::raw_ostream &OS, const ReportData &From) {
         return writeHtml(OS, From, Studies);
       }},
      {"--sarif", "The findings in SARIF 2.1.0, for code scanning", writeSarif},
      {"--stryker", "Every mutant, for Stryker's viewers",
       [](llvm::raw_ostream &OS, const ReportData &From) {
         return writeStryker(OS, From);
       },
       /*HasAllResults=*/true},
      {"--lcov", "Each test's lines, functions and branches", writeLcov,
       /*HasAllResults=*/true},
      {"--markdown", "A summary for a pull request", writeMarkdown},
  };
  std::vector<std::string> StudyNames;
  std::vector<Paper> Studies;
  uint64_t Limit = 10;
  bool ShowsAll = false;
  bool ListsSurvivors = false;
  FindingFilter Wanted;
  std::string Accepted;
};

} // namespace

void ReportCommand::declare(Options &Declared) {
  Line = &Declared;
  Declared.integer({"--limit", "N", "Print this many findings"}, Limit, 1);
  Declared.flag("--all", "Print every finding", ShowsAll);
  Declared.flag("--survivors", "Print each living mutant instead, on one line",
                ListsSurvivors);
  Declared.heading("Choosing findings");
  Declared.texts(
      {"--files", "LIST", "Only in these files or folders; * and ? match"},
      Wanted.Files);
  Declared.texts({"--functions", "LIST",
                  "Only in these functions or macros; * and ? match"},
                 Wanted.Functions);
  std::vector<std::string> Statuses(WeaknessNames.begin(), WeaknessNames.end());
  Statuses.push_back(name(Status::Adequate).str());
  Declared.choices({"--status", "LIST", "Only with these statuses"},
                   Wanted.Statuses, Statuses);
  Declared.choices({"--kind", "LIST", "Only for mutants of these kinds"},
                   Wanted.Kinds,
                   {MutantKindNames.begin(), MutantKindNames.end()});
  Declared.text(
      {"--baseline", "FILE", "Only for mutants that FILE does not accept"},
      Accepted);
  Declared.flag("--hit-numbers",
                "Also statements with no living mutant, but fewer tests than "
                "their hit number",
                Wanted.WantsHitNumbers);
  Declared.heading("Files to write instead; - is standard output");
  for (ReportFormat &Each : Formats)
    Declared.text({Each.Option, "FILE", Each.Help}, Each.Path);
  Declared.choices({"--study", "LIST", "Add these studies to the HTML page"},
                   StudyNames, studyNames());
  Declared.example("fep report");
  Declared.example("fep report --files src/parse.c --kind none --survivors");
  Declared.example("fep report --html report.html");
  Declared.example("fep report --sarif fep.sarif --markdown summary.md");
}

llvm::Error ReportCommand::narrow(ReportData &From) {
  for (std::vector<std::string> *Patterns : {&Wanted.Files, &Wanted.Functions})
    for (const std::string &List : std::exchange(*Patterns, {}))
      for (const llvm::StringRef Pattern : llvm::split(List, ','))
        Patterns->push_back(Pattern.trim().str());
  for (const std::string &Pattern : Wanted.Files)
    if (llvm::none_of(From.Subject.Files, [&](const SourceFile &File) {
          return matchesFile(Pattern, "/" + File.Path, "/");
        }))
      warn(fmt::format("no measured file matches '{}'", printable(Pattern)));
  for (const std::string &Pattern : Wanted.Functions)
    if (llvm::none_of(From.Subject.statements(),
                      [&](const Component &Statement) {
                        return fnmatch(Pattern.c_str(),
                                       Statement.Function.c_str(), 0) == 0;
                      }))
      warn(
          fmt::format("no measured function matches '{}'", printable(Pattern)));
  if (!Accepted.empty()) {
    llvm::Expected<Baseline> File = Baseline::read(Accepted);
    if (!File)
      return File.takeError();
    From.Living = File->review(From).New;
  }
  if (Wanted.leavesOut() || Wanted.WantsHitNumbers || !Accepted.empty())
    From.filter(Wanted);
  From.IsFiltered |= !Accepted.empty();
  for (const ReportFormat &Each : Formats)
    if (From.IsFiltered && Each.HasAllResults && !Each.Path.empty())
      return badInput(
          fmt::format("{} has all results, and no findings to choose from",
                      Each.Option),
          {"write it with a command of its own"});
  return llvm::Error::success();
}

llvm::Error ReportCommand::print(const ReportData &From, Format As) const {
  if (ListsSurvivors) {
    printSurvivorsReport(From, Line->given("--limit") ? Limit : SIZE_MAX, As);
    return llvm::Error::success();
  }
  // Scripts get every finding unless they ask for fewer.
  const std::vector<Finding> Shown =
      ShowsAll || (As != Format::Text && !Line->given("--limit"))
          ? From.Findings
          : shortList(From.Findings, From.Subject, Limit);
  return printFindingsReport(Shown, From, As);
}

llvm::Expected<ExitCode> ReportCommand::run(const CommonOptions &Common) {
  const auto IsWanted = [](const ReportFormat &F) { return !F.Path.empty(); };
  const bool Prints = llvm::none_of(Formats, IsWanted);
  if (ShowsAll && Line->given("--limit"))
    return badInput("--all does not go with --limit");
  if (!Prints && (ShowsAll || ListsSurvivors || Line->given("--limit")))
    return badInput(
        "--all, --limit and --survivors are for the findings that are printed",
        {"leave them out, or name no file"});
  if (!StudyNames.empty() && !Line->given("--html"))
    return badInput("--study goes with --html",
                    {"for other forms, use 'fep study'"});
  llvm::Expected<ScoredRun> Data = ScoredRun::open(Common.Store);
  if (!Data)
    return Data.takeError();
  ReportData From = Data->reported(version().str());
  if (llvm::Error E = narrow(From))
    return E;
  OutputGuard Files;
  Files.protect(From.Run, Common.Store);
  for (const ReportFormat &Each : Formats)
    if (llvm::Error E = Files.claim(Each.Path, Each.Option))
      return E;
  for (const std::string &Name : StudyNames)
    if (llvm::Error E = conduct(studyNamed(Name), {.Seed = Common.Seed},
                                StudySource{Common.Store}, Common.Jobs,
                                version().str(), Files)
                            .moveInto(Studies.emplace_back()))
      return E;
  if (!From.Changed.empty() &&
      (!Prints || ListsSurvivors || Common.Output != Format::Text))
    warn(fmt::format("{} changed since the run: {}",
                     counted(From.Changed.size(), "file"),
                     someOf(From.Changed, 3)),
         {"the report is of the source as it was measured; repeat 'fep run' "
          "for today's"});
  if (Prints)
    if (llvm::Error E = print(From, Common.Output))
      return E;
  // If one file cannot be written, the others still are.
  llvm::Error Unwritten = llvm::Error::success();
  for (const ReportFormat &Each : llvm::make_filter_range(Formats, IsWanted)) {
    const auto Write = [&](llvm::raw_ostream &OS) {
      return Each.Write(OS, From);
    };
    Unwritten = llvm::joinErrors(
        std::move(Unwritten),
        Each.Path == "-" ? Write(llvm::outs()) : replaceFile(Each.Path, Write));
  }
  if (Unwritten)
    return Unwritten;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeReportCommand() {
  return std::make_unique<ReportCommand>();
}

} // namespace fep
