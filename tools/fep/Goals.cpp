#include "Goals.h"

#include "Measured.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

/// Adds \p Count requirements that no test meets yet, and returns them.
static llvm::MutableArrayRef<Requirement> extend(Goals &All, size_t Count) {
  All.Requirements.resize(All.Requirements.size() + Count,
                          {llvm::BitVector(All.Names.size())});
  return llvm::MutableArrayRef(All.Requirements).take_back(Count);
}

static void noteKills(llvm::MutableArrayRef<Requirement> Mutants, size_t Test,
                      llvm::ArrayRef<Verdict> Row) {
  for (size_t Index = 0; Index < Row.size(); ++Index)
    if (isKill(Row[Index]))
      Mutants[Index].Tests.set(Test);
}

static llvm::Error addStore(Goals &All, StoreReader &Store,
                            llvm::ArrayRef<std::string> Criteria) {
  const Results &Run = Store.results();
  All.Names = TestNames(Run.Tests);
  All.Complete = Run.Complete;
  for (size_t Test = 0; Test < Run.Tests.size(); ++Test)
    All.Candidates.push_back(Run.takesPart(Test));

  for (const Criterion C : AllCriteria) {
    if (!llvm::is_contained(Criteria, name(C)))
      continue;
    const auto Components = extend(All, Run.Subject.Components[C].size());
    for (const auto &[Test, Past] : llvm::enumerate(Run.Histories))
      for (const unsigned Index : Past.Covered[C].set_bits())
        Components[Index].Tests.set(Test);
  }
  if (!llvm::is_contained(Criteria, "mutation"))
    return llvm::Error::success();
  const auto Mutants = extend(All, Run.Subject.Mutants.size());
  return Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
    noteKills(Mutants, Test, Row);
  });
}

/// A whole program meets only what no case does.
static void preferCases(Goals &All, const Results &Run) {
  const llvm::BitVector IsWhole = Run.wholePrograms();
  llvm::BitVector IsCase;
  for (const Test &T : Run.Tests)
    IsCase.push_back(T.CaseOf.has_value());
  for (Requirement &R : All.Requirements)
    if (R.Tests.anyCommon(IsCase))
      R.Tests.reset(IsWhole);
}

static llvm::Error addMatrix(Goals &All, const std::string &Path,
                             bool MayAddTests) {
  std::vector<Requirement> Items;
  const auto OnRow = [&](FileLine At, llvm::StringRef Name,
                         llvm::ArrayRef<Verdict> Row) {
    llvm::Expected<unsigned> Test =
        MayAddTests ? All.Names.add(Name) : All.Names.find(Name, At);
    if (!Test)
      return Test.takeError();
    Items.resize(Row.size());
    // Growing by doubles keeps a long file from resizing on every row.
    if (!Items.empty() && *Test >= Items.front().Tests.size())
      for (Requirement &R : Items)
        R.Tests.resize(2 * All.Names.size());
    noteKills(Items, *Test, Row);
    All.Complete &= !llvm::is_contained(Row, Verdict::NotRun);
    return Test.takeError();
  };
  llvm::Expected<std::vector<std::string>> Names = readMatrix(Path, OnRow);
  if (!Names)
    return Names.takeError();
  llvm::append_range(All.MatrixItems, *Names);
  llvm::move(Items, std::back_inserter(All.Requirements));
  return llvm::Error::success();
}

llvm::Expected<Goals> Goals::gather(const CommonOptions &Common,
                                    llvm::ArrayRef<std::string> Criteria,
                                    llvm::ArrayRef<std::string> Matrices) {
  Goals All;
  if (!Criteria.empty()) {
    auto Store = openStore(Common);
    if (!Store)
      return Store.takeError();
    if (llvm::Error E = addStore(All, **Store, Criteria))
      return E;
    preferCases(All, (*Store)->results());
  }
  for (const std::string &Path : Matrices)
    if (llvm::Error E = addMatrix(All, Path, Criteria.empty()))
      return E;
  All.Candidates.resize(All.Names.size(), true);
  for (Requirement &R : All.Requirements)
    R.Tests.resize(All.Names.size());
  return All;
}

} // namespace fep
