#include "store/Faults.h"
#include "Commands.h"
#include "report/text/FaultsReport.h"
#include "results/OpenStore.h"
#include "verify/Builder.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

namespace {

class FaultsCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"DIR", "", "DIR/NAME/ holds the changed files of a version"},
              Folder);
    Line.require("DIR");
    Line.flag("--replace", "Drop the store's faults from other sources",
              Replaces);
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep faults versions");
    Line.example("fep faults versions && fep score --suite small.txt");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::string Folder;
  bool Replaces = false;
  std::vector<std::string> LinkFlags;
};

} // namespace

/// With no \p Found, the faults have their names alone.
static std::vector<Fault> faultsOf(const VersionFolder &Listed,
                                   const Revelation *Found) {
  std::vector<Fault> Faults;
  for (const auto &[Index, Name] : llvm::enumerate(Listed.Names)) {
    if (Found && Found->Versions[Index].BuildError)
      continue;
    Faults.push_back({Name, {}, Listed.Path});
    if (Found)
      for (const Verdict Cell : Found->Versions[Index].Verdicts)
        Faults.back().Tests.push_back(isKill(Cell));
  }
  return Faults;
}

llvm::Expected<ExitCode> FaultsCommand::run(const CommonOptions &Common) {
  llvm::Expected<VersionFolder> Listed = listVersions(Folder);
  if (!Listed)
    return Listed.takeError();
  auto Store = LockedStore::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = Store->Reader->results();
  warnOfChangedTests(Run, Common.Store);
  if (llvm::Error E = checkTestsRunApart(Run, "try versions of"))
    return E;
  std::vector<Fault> Faults = Replaces ? std::vector<Fault>() : Run.Faults;
  // A clash of names shows now, and not after all the work.
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, nullptr)))
    return E;

  llvm::Expected<Revelation> Found =
      tryVersions(Run, *Listed, LinkFlags, Common.Jobs);
  if (!Found)
    return Found.takeError();
  if (llvm::Error E = reviewVersions(Run, *Listed, *Found))
    return E;
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, &*Found)))
    return E;
  if (llvm::Error E = Store->Writer->replaceFaults(std::move(Faults)))
    return E;

  printFaults(Run, *Listed, *Found, Common.Store, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeFaultsCommand() {
  return std::make_unique<FaultsCommand>();
}

} // namespace fep
