#include "Measured.h"

#include "exchange/Import.h"

namespace fep {

llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (Store && !(*Store)->results().Complete)
    warn("the run is not complete, so these results rest on part of its cells",
         {"repeat 'fep run' and let it finish"});
  return Store;
}

llvm::Expected<Measured> Measured::open(const CommonOptions &Common,
                                        const std::string &Suite) {
  std::unique_ptr<StoreReader> Store;
  if (llvm::Error E = openStore(Common).moveInto(Store))
    return E;
  const Results &Run = Store->results();
  llvm::BitVector Chosen(Run.Tests.size(), true);
  if (!Suite.empty())
    if (llvm::Error E = readSuite(Suite, TestNames(Run.Tests)).moveInto(Chosen))
      return E;

  Tally Counts(Run.Subject);
  if (llvm::Error E =
          Store->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            if (Chosen[Test])
              Counts.add(Run.Histories[Test], Row);
          }))
    return E;
  return Measured{std::move(Store), std::move(Counts)};
}

std::vector<std::string> coverageNames() {
  std::vector<std::string> Names;
  for (const Criterion C : AllCriteria)
    Names.push_back(name(C).str());
  return Names;
}

} // namespace fep
