#include "results/MutantColumns.h"
#include <gtest/gtest.h>
#include <random>

namespace fep {
namespace {

/// A seeded matrix in which many columns are equal, or differ in one cell.
struct MatrixInMemory final : StoreReader {
  MatrixInMemory(size_t Tests, size_t Mutants, std::mt19937_64 &Random) {
    Run.Tests.resize(Tests);
    Run.Subject.Mutants.resize(Mutants);
    for (size_t Test = 0; Test < Tests; ++Test) {
      const uint64_t Lot = Random();
      std::vector<Verdict> &Row = Rows.emplace_back();
      for (size_t Mutant = 0; Mutant < Mutants; ++Mutant)
        Row.push_back(static_cast<Verdict>(
            (Random() % Tests == 0 ? Random() : Lot >> Mutant % 5 * 3) % 8));
    }
  }

  const Results &results() const override { return Run; }
  llvm::Expected<llvm::ArrayRef<Verdict>> row(size_t Test) override {
    return Rows[Test];
  }
  llvm::Error forEachRow(RowVisitor Visit) override {
    for (size_t Test = Rows.size(); Test-- > 0;)
      Visit(Test, Rows[Test]);
    return llvm::Error::success();
  }

  llvm::BitVector column(size_t Mutant, Verdict Least) const {
    llvm::BitVector Bits;
    for (const std::vector<Verdict> &Row : Rows)
      Bits.push_back(Row[Mutant] >= Least);
    return Bits;
  }

  Results Run;
  std::vector<std::vector<Verdict>> Rows;
};

TEST(MutantColumns, AreTheMatrixAndShareWhatIsEqual) {
  std::mt19937_64 Random(1);
  const std::array Leasts = {Verdict::Different, Verdict::Survived};
  for (const size_t Tests : {1, 70, 512, 1300}) {
    MatrixInMemory Store(Tests, 150, Random);
    for (const auto &[Least, Columns] : llvm::zip_equal(
             Leasts, llvm::cantFail(readMutantColumns(Store, Leasts)))) {
      ASSERT_EQ(Columns.size(), 150U);
      for (const auto &[Mutant, Shared] : llvm::enumerate(Columns)) {
        const llvm::BitVector &Own = Shared;
        ASSERT_EQ(Own, Store.column(Mutant, Least));
        for (const llvm::BitVector &Other : Columns)
          ASSERT_EQ(&Own == &Other, Own == Other);
      }
    }
  }
}

} // namespace
} // namespace fep
