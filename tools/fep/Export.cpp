#include "exchange/Export.h"
#include "Commands.h"
#include "Measured.h"
#include "exchange/Model.h"
#include "report/text/Listings.h"
#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

namespace {

/// One file's worth of data.
struct Part {
  std::string What;
  /// For coverage and requirements.
  std::vector<ComponentRef> Items = {};
  std::string Suffix = {};

  bool isOfMutants() const {
    return What == "kills" || What == "verdicts" || What == "outcomes" ||
           What == "mutants";
  }
};

class ExportCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string What;
  std::string CriterionName;
  std::string Output;
};

} // namespace

void ExportCommand::declare(Options &Line) {
  Line.choice({"WHAT", "",
               "kills, verdicts, outcomes, coverage, faults, mutants, "
               "statements, requirements, tests, or bundle for all"},
              What,
              {"kills", "verdicts", "outcomes", "coverage", "faults", "mutants",
               "statements", "requirements", "tests", "bundle"});
  Line.require("WHAT");
  Line.choice({"--criterion", "NAME",
               "For coverage (default: statement) and requirements (all): any "
               "that fep score lists, c-use or p-use"},
              CriterionName, criterionNames());
  Line.text({"-o,--output", "PATH", "The file to write, or a bundle's folder"},
            Output);
  Line.example("fep export kills > kills.csv");
  Line.example("fep export coverage --criterion block");
  Line.example("fep export bundle --output results");
}

static Table listing(const Part &P, const Measured &Data) {
  const std::string &What = P.What;
  const Program &Subject = Data.subject();
  if (What == "requirements")
    return requirementTable(Subject, Data.Counts, Data.Excluded, P.Items);
  if (What == "mutants")
    return mutantTable(Subject, Data.Counts, Data.Alike,
                       allOf(Subject.Mutants.size()));
  if (What == "tests")
    return testTable(Data.run(), allOf(Data.run().Tests.size()));
  return statementTable(Subject.statements(),
                        estimateStatements(Subject, Data.Counts),
                        allOf(Subject.statements().size()));
}

static llvm::Error write(llvm::raw_ostream &OS, Format As, const Part &P,
                         const Measured &Data) {
  if (P.What == "kills")
    return writeKills(OS, As, *Data.Store);
  if (P.What == "verdicts")
    return writeVerdicts(OS, As, *Data.Store);
  if (P.What == "outcomes")
    return writeOutcomes(OS, As, *Data.Store);
  if (P.What == "faults")
    return writeFaults(OS, As, Data.run());
  if (P.What == "coverage")
    return writeCoverage(OS, As, Data.run(), P.Items);
  if (As == Format::Json)
    printJson(OS, {{"complete", Data.run().Complete},
                   {P.What, listing(P, Data).records()}});
  else
    listing(P, Data).printCsv(OS);
  return llvm::Error::success();
}

static llvm::Error cannotWrite(const std::string &Path, std::error_code Why) {
  return badInput(fmt::format("cannot write '{}': {}", Path, Why.message()),
                  {"name another place with --output"});
}

static llvm::Error writeBundle(const std::string &Folder, Format As,
                               const Measured &Data) {
  if (const std::error_code Why = llvm::sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true, llvm::sys::fs::all_all))
    return cannotWrite(Folder, Why);
  const Program &Subject = Data.subject();
  std::vector<Part> Parts = {
      {"kills"},    {"verdicts"},
      {"outcomes"}, {"faults"},
      {"mutants"},  {"statements"},
      {"tests"},    {"requirements", Subject.components(AllKinds)}};
  for (const ComponentKind Kind : AllKinds)
    if (depthOf(Kind) <= Subject.Recorded)
      Parts.push_back(
          {"coverage", Subject.components(Kind), "-" + name(Kind).str()});
  const char *Extension = As == Format::Json ? "json" : "csv";
  for (const Part &P : Parts)
    if (llvm::Error E = replaceFile(
            fmt::format("{}/{}.{}", Folder, P.What + P.Suffix, Extension),
            [&](llvm::raw_ostream &OS) { return write(OS, As, P, Data); }))
      return E;
  if (llvm::Error E =
          replaceFile(Folder + "/" + ModelFile, [&](llvm::raw_ostream &OS) {
            writeModel(OS, Data.run(), Extension);
            return llvm::Error::success();
          }))
    return E;
  if (const std::string Copy = Folder + "/" + MarksPath;
      llvm::sys::fs::exists(MarksPath) &&
      !llvm::sys::fs::equivalent(MarksPath, Copy))
    if (const std::error_code Why = llvm::sys::fs::copy_file(MarksPath, Copy))
      return cannotWrite(Copy, Why);
  return replaceFile(Folder + "/origin.json", [&](llvm::raw_ostream &OS) {
    printJson(OS, originRecord(Data.run()));
    return llvm::Error::success();
  });
}

llvm::Expected<ExitCode> ExportCommand::run(const CommonOptions &Common) {
  const bool Bundle = What == "bundle";
  if (Bundle && Output.empty())
    return badInput("a bundle needs a folder", {"name it with --output DIR"});
  if (What != "coverage" && What != "requirements" && !CriterionName.empty())
    return badInput(fmt::format("'{}' has no criterion", What),
                    {"--criterion goes with coverage and requirements"});
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();

  Part Only = {What};
  if (Only.isOfMutants())
    if (llvm::Error E = requireMutants(Data->run()))
      return E;
  if (What == "faults" && Data->run().Faults.empty())
    return badInput(
        "these results have no faults",
        {"add them with 'fep faults DIR' or 'fep import --faults FILE'"});
  if (const Criterion *Wanted = criterionNamed(CriterionName)) {
    if (llvm::Error E = requireCoverage(Data->run(), *Wanted))
      return E;
    warnOfLimit(*Wanted, notMeasured(Data->subject(), *Wanted));
    Only.Items = Data->requirements(*Wanted);
  } else {
    Only.Items = What == "coverage"
                     ? Data->subject().components(ComponentKind::Statement)
                     : Data->subject().components(AllKinds);
  }
  const auto Write = [&](llvm::raw_ostream &OS) {
    return write(OS, Common.Output, Only, *Data);
  };
  if (llvm::Error E = Bundle ? writeBundle(Output, Common.Output, *Data)
                      : Output.empty() ? Write(llvm::outs())
                                       : replaceFile(Output, Write))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeExportCommand() {
  return std::make_unique<ExportCommand>();
}

} // namespace fep
