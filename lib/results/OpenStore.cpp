#include "results/OpenStore.h"

#include "results/ReportData.h"
#include "reuse/Inputs.h"
#include "store/Narrowing.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

std::vector<std::string> warnOfChangedTests(const Results &Run,
                                            const std::string &Folder) {
  std::vector<std::string> Changed = changedTestFiles(Run, rootOf(Run, Folder));
  if (!Changed.empty())
    warn("the tests have changed since the run: " + someOf(Changed, 3),
         {fmt::format("these results are of the tests as they were; repeat "
                      "'fep {}' for today's",
                      Run.hasOnlyHistories() ? "record" : "run")});
  return Changed;
}

static const char *howToComplete(const Results &Run) {
  if (Run.isImported())
    return "import a matrix with no empty cell";
  if (!Run.IsFinished)
    return "wait for 'fep run', or repeat it and let it finish";
  if (Run.From.Share.Of)
    return "join the shards with 'fep merge'";
  if (Run.From.WasInterrupted)
    return "repeat 'fep run' to go on from here";
  if (Run.From.StopsAtFirstKill)
    return "repeat 'fep run' without --first-kill";
  return Run.From.BudgetSeconds
             ? "repeat 'fep run' to go on, or give it a larger --budget"
             : "repeat 'fep run' and let it finish";
}

void warnIfIncomplete(const Results &Run) {
  if (!Run.Complete)
    warn("the run is not complete, so these results rest on part of its cells",
         {howToComplete(Run)});
}

llvm::Expected<std::unique_ptr<StoreReader>>
openStoreAsIs(const std::string &Folder,
              std::vector<std::string> *ChangedTests) {
  auto Store = StoreReader::open(Folder);
  if (!Store)
    return Store;
  std::vector<std::string> Changed =
      warnOfChangedTests((*Store)->results(), Folder);
  if (ChangedTests)
    *ChangedTests = std::move(Changed);
  if ((*Store)->results().IsFinished &&
      llvm::sys::fs::exists(pendingFile(Folder)))
    warn("these are the last finished results; a newer run has not ended",
         {"to read what that has so far, give --store " +
          printable(shellWord(pendingFile(Folder)))});
  else if (llvm::sys::fs::exists(outOfTimeFile(Folder)))
    warn("these are the last finished results; the budget of a newer run ended "
         "before it had any");
  return Store;
}

llvm::Expected<std::unique_ptr<StoreReader>>
openWholeStore(const std::string &Folder) {
  auto Store = openStoreAsIs(Folder, nullptr);
  if (Store)
    warnIfIncomplete((*Store)->results());
  return Store;
}

llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const std::string &Folder) {
  auto Whole = openWholeStore(Folder);
  return Whole ? withoutPerturbations(std::move(*Whole)) : std::move(Whole);
}

llvm::Expected<std::vector<Verdict>> readColumn(StoreReader &Store,
                                                size_t Index) {
  std::vector<Verdict> Column(Store.results().Tests.size(), Verdict::NotRun);
  if (llvm::Error E =
          Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            Column[Test] = Row[Index];
          }))
    return E;
  return Column;
}

} // namespace fep
