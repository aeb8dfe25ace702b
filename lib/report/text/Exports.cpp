#include "report/text/Exports.h"

#include "exchange/BundleModel.h"
#include "exchange/MatrixOutput.h"
#include "report/text/Listings.h"
#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "support/Error.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

static Table exportTable(const ExportPart &P, const ScoredRun &Data) {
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

llvm::Error writeExport(llvm::raw_ostream &OS, Format As, const ExportPart &P,
                        const ScoredRun &Data) {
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
                   {P.What, exportTable(P, Data).records()}});
  else
    exportTable(P, Data).printCsv(OS);
  return llvm::Error::success();
}

static llvm::Error cannotWrite(const std::string &Path, std::error_code Why) {
  return badInput(fmt::format("cannot write '{}': {}", Path, Why.message()),
                  {"name another place with --output"});
}

llvm::Error writeBundle(const std::string &Folder, Format As,
                        const ScoredRun &Data) {
  if (const std::error_code Why = llvm::sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true, llvm::sys::fs::all_all))
    return cannotWrite(Folder, Why);
  const Program &Subject = Data.subject();
  std::vector<ExportPart> Parts = {
      {"kills"},    {"verdicts"},
      {"outcomes"}, {"faults"},
      {"mutants"},  {"statements"},
      {"tests"},    {"requirements", Subject.components(AllKinds)}};
  for (const ComponentKind Kind : AllKinds)
    if (Subject.records(Kind))
      Parts.push_back(
          {"coverage", Subject.components(Kind), "-" + name(Kind).str()});
  const char *Extension = As == Format::Json ? "json" : "csv";
  for (const ExportPart &P : Parts)
    if (llvm::Error E = replaceFile(
            fmt::format("{}/{}.{}", Folder, P.What + P.Suffix, Extension),
            [&](llvm::raw_ostream &OS) {
              return writeExport(OS, As, P, Data);
            }))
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

} // namespace fep
