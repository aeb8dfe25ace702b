#include "exchange/Export.h"
#include "Commands.h"
#include "Measured.h"
#include "report/Listings.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

namespace {

/// One file's worth of data.
struct Part {
  std::string What;
  Criterion Covered = Criterion::Statement;

  std::string fileStem() const {
    return What == "coverage" ? "coverage-" + name(Covered).str() : What;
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

using Content = llvm::function_ref<llvm::Error(llvm::raw_ostream &)>;

} // namespace

void ExportCommand::declare(Options &Line) {
  Line.choice({"WHAT", "",
               "kills, verdicts, coverage, mutants, statements, tests, or "
               "bundle for all"},
              What,
              {"kills", "verdicts", "coverage", "mutants", "statements",
               "tests", "bundle"});
  Line.require("WHAT");
  Line.choice({"--criterion", "NAME",
               "For coverage: statement (the default), function or block"},
              CriterionName, coverageNames());
  Line.text({"-o,--output", "PATH", "The file to write, or a bundle's folder"},
            Output);
  Line.example("fep export kills > kills.csv");
  Line.example("fep export coverage --criterion block");
  Line.example("fep export bundle --output results");
}

static Table listing(const std::string &What, const Measured &Data) {
  const Program &Subject = Data.subject();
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
  if (P.What == "coverage")
    return writeCoverage(OS, As, Data.run(), P.Covered);
  if (As == Format::Json)
    printJson(OS, {{"complete", Data.run().Complete},
                   {P.What, listing(P.What, Data).records()}});
  else
    listing(P.What, Data).printCsv(OS);
  return llvm::Error::success();
}

static llvm::Error cannotWrite(const std::string &Path, std::error_code Why) {
  return badInput(fmt::format("cannot write '{}': {}", Path, Why.message()),
                  {"name another place with --output"});
}

static llvm::Error writeFile(const std::string &Path, Content Write) {
  std::error_code Why;
  llvm::raw_fd_ostream OS(Path, Why);
  if (Why)
    return cannotWrite(Path, Why);
  llvm::Error Result = Write(OS);
  OS.flush();
  Why = OS.error();
  OS.clear_error();
  return Result || !Why ? std::move(Result) : cannotWrite(Path, Why);
}

static llvm::Error writeBundle(const std::string &Folder, Format As,
                               const Measured &Data) {
  if (const std::error_code Why = llvm::sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true, llvm::sys::fs::all_all))
    return cannotWrite(Folder, Why);
  std::vector<Part> Parts = {
      {"kills"}, {"verdicts"}, {"mutants"}, {"statements"}, {"tests"}};
  for (const Criterion C : AllCriteria)
    Parts.push_back({"coverage", C});
  for (const Part &P : Parts)
    if (llvm::Error E = writeFile(
            fmt::format("{}/{}.{}", Folder, P.fileStem(),
                        As == Format::Json ? "json" : "csv"),
            [&](llvm::raw_ostream &OS) { return write(OS, As, P, Data); }))
      return E;
  return writeFile(Folder + "/origin.json", [&](llvm::raw_ostream &OS) {
    printJson(OS, originRecord(Data.run()));
    return llvm::Error::success();
  });
}

llvm::Expected<ExitCode> ExportCommand::run(const CommonOptions &Common) {
  const bool Bundle = What == "bundle";
  if (Bundle && Output.empty())
    return badInput("a bundle needs a folder", {"name it with --output DIR"});
  if (What != "coverage" && !CriterionName.empty())
    return badInput(fmt::format("'{}' has no criterion", What),
                    {"--criterion goes with 'fep export coverage'"});
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();

  const Part Only = {
      What, criterionNamed(CriterionName).value_or(Criterion::Statement)};
  const auto Write = [&](llvm::raw_ostream &OS) {
    return write(OS, Common.Output, Only, *Data);
  };
  if (llvm::Error E = Bundle ? writeBundle(Output, Common.Output, *Data)
                      : Output.empty() ? Write(llvm::outs())
                                       : writeFile(Output, Write))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeExportCommand() {
  return std::make_unique<ExportCommand>();
}

} // namespace fep
