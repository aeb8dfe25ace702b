#include "store/Narrowing.h"
#include "SampleRun.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

struct SampleReader final : StoreReader {
  const Results &results() const override { return Run; }
  llvm::Expected<llvm::ArrayRef<Verdict>> row(size_t Test) override {
    return Rows[Test];
  }
  llvm::Error forEachRow(RowVisitor Visit) override {
    for (size_t Test = 0; Test < Rows.size(); ++Test)
      Visit(Test, Rows[Test]);
    return llvm::Error::success();
  }

  Results Run = sample::results();
  sample::Matrix Rows = sample::verdicts();
};

TEST(Narrowing, KeepsTheCellsOfItsMutantsAndTests) {
  const auto Whole = std::make_shared<SampleReader>();
  const auto Part = sampled(Whole, sample::bits("0010100"), Exclusion::Sample,
                            sample::bits("01000"));
  std::vector<Verdict> Seen;
  llvm::cantFail(Part->forEachRow([&](size_t, llvm::ArrayRef<Verdict> Row) {
    llvm::append_range(Seen, Row);
  }));
  EXPECT_EQ(Seen, (std::vector{Whole->Rows[1][2], Whole->Rows[1][4]}));
  EXPECT_EQ(llvm::cantFail(Part->row(1)).vec(), Seen);
  EXPECT_EQ(llvm::cantFail(Part->row(0)).vec(),
            std::vector(2, Verdict::NotRun));
  EXPECT_EQ(Part->results().From.Excluded[Exclusion::Sample],
            Whole->Run.From.Excluded[Exclusion::Sample] + 5);
}

TEST(Narrowing, LetsADuplicateStandForOneThatGoes) {
  const auto Whole = std::make_shared<SampleReader>();
  Whole->Run.Compared.Twins = {{1, 0}, {3, std::nullopt}, {4, 0}, {6, 5}};
  const auto Part = sampled(Whole, sample::bits("0101111"), Exclusion::Sample,
                            sample::bits("11111"));
  EXPECT_TRUE(Part->results().Compared.Twins ==
              (std::vector<Twin>{{1, std::nullopt}, {2, 0}, {4, 3}}));
}

} // namespace
} // namespace fep
