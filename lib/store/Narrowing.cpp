#include "store/Narrowing.h"

#include "model/Perturbation.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {
namespace {

class NarrowReader final : public StoreReader {
public:
  NarrowReader(std::shared_ptr<StoreReader> From,
               const llvm::BitVector &Mutants)
      : Whole(std::move(From)), Kept(Mutants.set_bits()) {
    if (const auto &Kills = Whole->results().SanitizerKills)
      for (const auto [Mutant, Test] : *Kills)
        KilledBySanitizer.emplace(Test, Mutant);
    if (!Mutants.all())
      dropMutants();
  }

  /// A copy of the results is made only if they change.
  Results &change() { return Own ? *Own : Own.emplace(Whole->results()); }

  const Results &results() const override {
    return Own ? *Own : Whole->results();
  }

  llvm::Expected<llvm::ArrayRef<Verdict>> row(size_t TestIndex) override {
    if (!results().takesPart(TestIndex)) {
      Cells.assign(Kept.size(), Verdict::NotRun);
      return Cells;
    }
    llvm::Expected<llvm::ArrayRef<Verdict>> Row = Whole->row(TestIndex);
    return Row ? narrow(TestIndex, *Row) : std::move(Row);
  }

  llvm::Error forEachRow(RowVisitor Visit) override {
    return Whole->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
      if (results().takesPart(Test))
        Visit(Test, narrow(Test, Row));
    });
  }

private:
  llvm::ArrayRef<Verdict> narrow(size_t Test, llvm::ArrayRef<Verdict> Row) {
    if (Row.size() == Kept.size() && !KilledBySanitizer.contains(Test))
      return Row;
    Cells.resize(Kept.size());
    std::ranges::transform(Kept, Cells.begin(),
                           [All = Row.data()](unsigned At) { return All[At]; });
    for (const auto &[Own, Mutant] :
         llvm::make_range(KilledBySanitizer.equal_range(Test)))
      if (const std::optional<size_t> Place = placeOf(Mutant))
        Cells[*Place] = Verdict::Crashed;
    return Cells;
  }

  std::optional<size_t> placeOf(size_t Mutant) const {
    const auto *Found = llvm::lower_bound(Kept, Mutant);
    if (Found == Kept.end() || *Found != Mutant)
      return std::nullopt;
    return Found - Kept.begin();
  }

  void dropMutants() {
    Results &Run = change();
    const std::vector<Mutant> All = std::exchange(Run.Subject.Mutants, {});
    for (const unsigned Index : Kept)
      Run.Subject.Mutants.push_back(All[Index]);
    Run.Compared.Twins = moveTwins(
        Run.Compared.Twins, std::bind_front(&NarrowReader::placeOf, this));
    if (!Run.SanitizerKills)
      return;
    for (const auto [Mutant, Test] : std::exchange(*Run.SanitizerKills, {}))
      if (const std::optional<size_t> Place = placeOf(Mutant))
        Run.SanitizerKills->push_back({*Place, Test});
  }

  std::shared_ptr<StoreReader> Whole;
  /// The indices in `Whole` of the mutants that stay.
  llvm::SmallVector<unsigned> Kept;
  /// For each test, the indices in `Whole` of the mutants that a sanitizer
  /// killed.
  std::multimap<size_t, size_t> KilledBySanitizer;
  std::optional<Results> Own;
  std::vector<Verdict> Cells;
};

} // namespace

std::unique_ptr<StoreReader>
withoutPerturbations(std::shared_ptr<StoreReader> Whole) {
  llvm::BitVector Mutants;
  for (const Mutant &M : Whole->results().Subject.Mutants)
    Mutants.push_back(!isPerturbation(M));
  return std::make_unique<NarrowReader>(std::move(Whole), Mutants);
}

std::unique_ptr<StoreReader> withoutLabels(std::shared_ptr<StoreReader> Whole) {
  const llvm::BitVector All(Whole->results().Subject.Mutants.size(), true);
  auto Plain = std::make_unique<NarrowReader>(std::move(Whole), All);
  for (Test &T : Plain->change().Tests)
    T.Line = llvm::StringRef(T.Line).split(GeneratedLabel).first.str();
  return Plain;
}

std::unique_ptr<StoreReader> sampled(std::shared_ptr<StoreReader> Whole,
                                     const llvm::BitVector &Mutants,
                                     Exclusion Why,
                                     const llvm::BitVector &Tests) {
  auto Sample = std::make_unique<NarrowReader>(std::move(Whole), Mutants);
  Results &Run = Sample->change();
  Run.From.Excluded[Why] += Mutants.size() - Mutants.count();
  for (const auto &[Index, Past] : llvm::enumerate(Run.Histories))
    if (!Tests[Index]) {
      Past.Covered = Run.Subject.noComponents();
      Past.SetAside = "it is not in the sample";
    }
  return Sample;
}

} // namespace fep
