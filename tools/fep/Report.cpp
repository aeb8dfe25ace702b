#include "Commands.h"
#include "Measured.h"
#include "Studies.h"
#include "formats/Formats.h"
#include "page/Page.h"
#include "report/Diagnostics.h"
#include "report/Text.h"
#include "support/Files.h"

#include <fmt/core.h>

namespace fep {

namespace {

struct ReportFormat {
  const char *Option;
  const char *Help;
  std::function<llvm::Error(llvm::raw_ostream &, const Reported &)> Write;
  /// Where it goes, if it was asked for.
  std::string Path = {};
};

class ReportCommand final : public Command {
public:
  void declare(Options &Declared) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error print(const Reported &From, Format As) const;

  const Options *Line = nullptr;
  std::vector<ReportFormat> Formats = {
      {"--html", "One page with everything, which works offline",
       [this](llvm::raw_ostream &OS, const Reported &From) {
         return writeHtml(OS, From, Studies);
       }},
      {"--sarif", "The findings in SARIF 2.1.0, for code scanning", writeSarif},
      {"--stryker", "Every mutant, for Stryker's viewers",
       [](llvm::raw_ostream &OS, const Reported &From) {
         return writeStryker(OS, From);
       }},
      {"--lcov", "Each test's lines, functions and branches", writeLcov},
      {"--markdown", "A summary for a pull request", writeMarkdown},
  };
  std::vector<std::string> StudyNames;
  std::vector<Paper> Studies;
  uint64_t Limit = 10;
  bool ShowsAll = false;
};

} // namespace

void ReportCommand::declare(Options &Declared) {
  Line = &Declared;
  Declared.integer({"--limit", "N", "Print this many findings"}, Limit, 1);
  Declared.flag("--all", "Print every finding", ShowsAll);
  Declared.heading("Files to write instead; - is standard output");
  for (ReportFormat &Each : Formats)
    Declared.text({Each.Option, "FILE", Each.Help}, Each.Path);
  Declared.choices({"--study", "LIST", "Add these studies to the HTML page"},
                   StudyNames, studyNames());
  Declared.example("fep report");
  Declared.example("fep report --html report.html");
  Declared.example("fep report --sarif fep.sarif --markdown summary.md");
}

llvm::Error ReportCommand::print(const Reported &From, Format As) const {
  // Scripts get every finding unless they ask for fewer.
  const std::vector<Finding> Shown =
      ShowsAll || (As != Format::Text && !Line->given("--limit"))
          ? From.Findings
          : shortList(From.Findings, From.Subject, From.Estimates, Limit);
  if (As == Format::Csv) {
    findingTable(Shown, From).printCsv(llvm::outs());
    return llvm::Error::success();
  }
  if (As == Format::Json) {
    printJson(llvm::outs(),
              {{"complete", From.Run.Complete},
               {"changed", From.Changed},
               {"findings", findingTable(Shown, From).records()}});
    return llvm::Error::success();
  }
  for (const std::string &Notice : From.notices())
    llvm::outs() << Notice << "\n\n";
  return printFindings(llvm::outs(), Shown, From);
}

llvm::Expected<ExitCode> ReportCommand::run(const CommonOptions &Common) {
  const auto IsWanted = [](const ReportFormat &F) { return !F.Path.empty(); };
  const bool Prints = llvm::none_of(Formats, IsWanted);
  if (ShowsAll && Line->given("--limit"))
    return badInput("--all does not go with --limit");
  if (!Prints && (ShowsAll || Line->given("--limit")))
    return badInput("--all and --limit are for the findings that are printed",
                    {"leave them out, or name no file"});
  if (!StudyNames.empty() && !Line->given("--html"))
    return badInput("--study goes with --html",
                    {"for other forms, use 'fep study'"});
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();
  const Reported From = Data->reported(Common);
  Targets Files;
  Files.protect(From.Run, Common.Store);
  for (const ReportFormat &Each : Formats)
    if (llvm::Error E = Files.claim(Each.Path, Each.Option))
      return E;
  for (const std::string &Name : StudyNames)
    if (llvm::Error E = conduct(studyNamed(Name), {}, StudySource{Common.Store},
                                Common, Files)
                            .moveInto(Studies.emplace_back()))
      return E;
  if (!From.Changed.empty() && (!Prints || Common.Output != Format::Text))
    warn(fmt::format("{} changed since the run: {}",
                     counted(From.Changed.size(), "file"),
                     someOf(From.Changed, 3)),
         {"the report is of the source as it was measured; repeat 'fep run' "
          "for today's"});
  if (Prints)
    if (llvm::Error E = print(From, Common.Output))
      return E;
  // One that cannot be written does not cost the others.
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
