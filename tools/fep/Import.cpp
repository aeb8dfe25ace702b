#include "Commands.h"
#include "exchange/ImportedRun.h"
#include "report/text/ImportSummary.h"
#include "results/Marks.h"
#include "store/Faults.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

namespace {

class ImportCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error gatherFiles();
  llvm::Error addToStore(const CommonOptions &Common) const;
  llvm::Error makeStore(const CommonOptions &Common) const;

  ImportFiles Files;
  std::vector<std::string> Paths, Coverage;
  bool Replaces = false;
};

} // namespace

void ImportCommand::declare(Options &Line) {
  Line.texts({"PATH", "",
              "A bundle, or files and folders with names such as kills.csv, "
              "faults.csv, x.info and fault-matrix"},
             Paths);
  Line.texts({"--kills", "FILE", "A matrix of tests by mutants"}, Files.Kills);
  Line.texts({"--mutants", "FILE",
              "Where those mutants are: 'id,file,line' or 'id,owner'"},
             Files.Mutants);
  Line.texts({"--coverage", "[KIND=]FILE",
              "A matrix of tests by statement (the default), function, block "
              "or branch"},
             Coverage);
  Line.texts({"--lcov", "FILE", "An lcov file with one TN for each test"},
             Files.Lcov);
  Line.texts({"--faults", "FILE", "A matrix of tests by faulty versions"},
             Files.Faults);
  Line.texts({"--sir", "FILE", "The same in SIR's fault-matrix format"},
             Files.SirFaults);
  Line.texts({"--times", "FILE", "Rows of 'test,seconds'"}, Files.Times);
  Line.flag("--replace",
            "Replace the store's results; with faults alone, only its faults",
            Replaces);
  Line.example("fep import results --store copy");
  Line.example("fep import --lcov tests.info --kills kills.csv");
  Line.example("fep import --faults faults.csv");
}

llvm::Error ImportCommand::gatherFiles() {
  for (const std::string &Path : Paths)
    if (llvm::Error E = Files.add(Path))
      return E;
  for (const std::string &Given : Coverage) {
    const auto [Word, Path] = llvm::StringRef(Given).split('=');
    const std::optional<ComponentKind> Kind = kindNamed(Word);
    if (Path.empty() || llvm::sys::fs::exists(Given))
      Files.Coverage[ComponentKind::Statement].push_back(Given);
    else if (Kind && llvm::is_contained(PlainKinds, *Kind))
      Files.Coverage[*Kind].push_back(Path.str());
    else
      return badInput(
          fmt::format("cannot import the coverage of '{}'", printable(Word)),
          {"the kinds are statement, function, block and branch",
           "'fep minimize --matrix' covers any other matrix"});
  }
  if (Files.all().empty())
    return badInput("nothing is named",
                    {"give a bundle's folder, or files as in: fep import "
                     "--kills kills.csv"});
  for (const std::string &Named : Files.all())
    llvm::erase_if(Files.PassedOver, [&](const std::string &Other) {
      return llvm::sys::fs::equivalent(Named, Other);
    });
  if (!Files.PassedOver.empty())
    warn("these files are not read: " + someOf(Files.PassedOver, 4),
         {"'fep import --help' lists the options that say what a file holds"});
  return llvm::Error::success();
}

/// Marks belong to the folder where fep runs, and not to a store.
static void warnOfMarks(const std::string &Bundle) {
  const std::string Theirs = Bundle + "/" + MarksPath;
  const auto Text = llvm::expectedToOptional(readFile(Theirs));
  if (Text && Text != llvm::expectedToOptional(readFile(MarksPath)))
    warn(fmt::format("the marks in {} are not applied", printable(Theirs)),
         {fmt::format("add its lines to {} in this folder", MarksPath)});
}

llvm::Error ImportCommand::addToStore(const CommonOptions &Common) const {
  llvm::Expected<LockedStore> Store = LockedStore::open(Common.Store);
  if (!Store)
    return Store.takeError();
  Results Run = Store->Reader->results();
  if (Replaces)
    Run.Faults.clear();
  if (llvm::Error E = importFaults(Files, Run))
    return E;
  if (llvm::Error E = Store->Writer->replaceFaults(Run.Faults))
    return E;
  printImportSummary(Run, Files, Common.Store, Common.Output);
  return llvm::Error::success();
}

llvm::Error ImportCommand::makeStore(const CommonOptions &Common) const {
  llvm::Expected<ImportedRun> Made = ImportedRun::read(Files);
  if (!Made)
    return Made.takeError();
  if (Files.Bundles.empty())
    Made->Run.From.FepVersion = version();
  auto Store = StoreWriter::lock(Common.Store);
  if (!Store)
    return Store.takeError();
  if (!Replaces && (llvm::sys::fs::exists(storeFile(Common.Store)) ||
                    (*Store)->interrupted()))
    return badInput(
        fmt::format("the store '{}' has results, to which only faults can be "
                    "added",
                    Common.Store),
        {"name another with --store, or give up those results with --replace"});
  if (llvm::Error E = Made->write(**Store))
    return E;
  llvm::for_each(Files.Bundles, warnOfMarks);
  printImportSummary(Made->Run, Files, Common.Store, Common.Output);
  return llvm::Error::success();
}

llvm::Expected<ExitCode> ImportCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = gatherFiles())
    return E;
  if (llvm::Error E = Files.hasOnlyFaults() &&
                              llvm::sys::fs::exists(storeFile(Common.Store))
                          ? addToStore(Common)
                          : makeStore(Common))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeImportCommand() {
  return std::make_unique<ImportCommand>();
}

} // namespace fep
