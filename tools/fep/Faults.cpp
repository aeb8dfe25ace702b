#include "store/Faults.h"
#include "Commands.h"
#include "report/text/FaultsReport.h"
#include "results/OpenStore.h"

#include "support/Text.h"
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
    Line.heading("Making versions, in a new DIR");
    Line.integer({"--make", "N",
                  "Seed N faults that are no mutants, and are hard to reveal"},
                 Making.Count, 1, MostVersions);
    Line.integer(
        {"--combine", "K",
         "Give each of them K known faults instead, and report masking"},
        Making.Parts, 2, MostParts);
    Line.choice({"--parts", "faults|mutants",
                 "What to combine (default: the store's faults if it has any)"},
                PartsName, {"faults", "mutants"});
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep faults versions");
    Line.example("fep faults versions && fep score --suite small.txt");
    Line.example("fep faults seeded --make 20");
    Line.example("fep faults pairs --make 50 --combine 2");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  // A version's name holds the ids of all its mutants.
  static constexpr unsigned MostVersions = 10'000, MostParts = 12;

  llvm::Error checkUsage() const;
  llvm::Expected<std::vector<MadeVersion>>
  make(StoreReader &Store, VersionRunner &Runner, const CommonOptions &Common);

  MakingRequest Making;
  std::string PartsName;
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

llvm::Error FaultsCommand::checkUsage() const {
  if (!PartsName.empty() && Making.Parts == 1)
    return badInput("--parts is for --combine");
  if (Making.Count > 0)
    return checkVersionFolder(Folder);
  if (Making.Parts > 1)
    return badInput("--combine needs a number of versions",
                    {"give it with --make N"});
  return listVersions(Folder).takeError();
}

llvm::Expected<std::vector<MadeVersion>>
FaultsCommand::make(StoreReader &Store, VersionRunner &Runner,
                    const CommonOptions &Common) {
  const Results &Run = Store.results();
  Making.Seed = Common.Seed;
  Making.Jobs = Common.Jobs;
  Making.Store = Common.Store;
  if (!Replaces)
    Making.Kept = Run.Faults;
  Making.CombinesMutants =
      Making.Parts > 1 &&
      (PartsName.empty() ? llvm::all_of(Run.Faults, isCombined)
                         : PartsName == "mutants");
  if (Making.CombinesMutants && !Run.hasOnlyHistories() &&
      (!Run.Complete || Run.From.StopsAtFirstKill))
    return badInput("masking needs every test's verdict on each mutant",
                    {"let 'fep run' come to its end, without --first-kill"});
  auto Made = Making.Parts > 1 ? combineFaults(Making, Store, Runner)
                               : seedFaults(Making, Run, Runner);
  if (!Made)
    return Made;
  const char *Why =
      Making.Parts > 1
          ? "the other combinations overlap"
          : "a seeded fault must be revealed, but by just one or under a fifth "
            "of the tests that execute it; more tests would allow more";
  if (Made->empty())
    return badInput("no version could be made", {Why});
  if (Made->size() < Making.Count)
    warn("only " + counted(Made->size(), "version") + " could be made", {Why});
  if (llvm::Error E = writeVersions(Folder, *Made))
    return E;
  return Made;
}

llvm::Expected<ExitCode> FaultsCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = checkUsage())
    return E;
  auto Store = LockedStore::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = Store->Reader->results();
  warnOfChangedTests(Run, Common.Store);
  if (llvm::Error E = checkTestsRunApart(Run, "try versions of"))
    return E;
  auto Runner = VersionRunner::start(Run, LinkFlags, Common.Jobs);
  if (!Runner)
    return Runner.takeError();
  std::vector<MadeVersion> Made;
  if (Making.Count > 0)
    if (llvm::Error E = make(*Store->Reader, **Runner, Common).moveInto(Made))
      return E;
  llvm::Expected<VersionFolder> Listed = listVersions(Folder);
  if (!Listed)
    return Listed.takeError();
  std::vector<Fault> Faults = Replaces ? std::vector<Fault>() : Run.Faults;
  // A clash of names shows now, and not after all the work.
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, nullptr)))
    return E;

  llvm::Expected<Revelation> Found = (*Runner)->tryAll(*Listed);
  if (!Found)
    return Found.takeError();
  if (llvm::Error E = reviewVersions(Run, *Listed, *Found))
    return E;
  if (llvm::Error E = addFaults(Faults, faultsOf(*Listed, &*Found)))
    return E;
  if (llvm::Error E = Store->Writer->replaceFaults(std::move(Faults)))
    return E;

  if (Making.Parts == 1)
    Made.clear();
  printFaults(Run, *Listed, *Found, Made, Common.Store, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeFaultsCommand() {
  return std::make_unique<FaultsCommand>();
}

} // namespace fep
