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

llvm::Expected<std::unique_ptr<StoreReader>>
openWholeStore(const std::string &Folder,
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
  if ((*Store)->results().Complete)
    return Store;
  const Provenance &From = (*Store)->results().From;
  warn("the run is not complete, so these results rest on part of its cells",
       {(*Store)->results().isImported() ? "import a matrix with no empty cell"
        : !(*Store)->results().IsFinished
            ? "wait for 'fep run', or repeat it and let it finish"
        : From.Share.Of         ? "join the shards with 'fep merge'"
        : From.WasInterrupted   ? "repeat 'fep run' to go on from here"
        : From.StopsAtFirstKill ? "repeat 'fep run' without --first-kill"
        : From.BudgetSeconds
            ? "repeat 'fep run' to go on, or give it a larger --budget"
            : "repeat 'fep run' and let it finish"});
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
