#include "SampleRun.h"
#include "analysis/suite/BitMatrix.h"
#include "report/page/Contributions.h"
#include "report/page/Layout.h"
#include "report/page/SuiteSizes.h"
#include "llvm/ADT/Sequence.h"
#include <gtest/gtest.h>
#include <random>

namespace fep::page {
namespace {

using llvm::BitVector;
using sample::bits;

TEST(ShownText, EscapesWhatIsNoTextAndKeepsTabs) {
  EXPECT_EQ(ShownText("\xEF\xBB\xBF\ta\r\nb\rcaf\xE9 \xC3\xA9\x1B\n").Text,
            "\ta\nb\ncaf\\xe9 \xC3\xA9\\x1b\n");
}

TEST(ShownText, MapsEachOffsetPastTheEscapes) {
  const llvm::StringRef Source = "\xEF\xBB\xBFx\r\n\"\xE9\x01\" < y";
  const ShownText Shown(Source);
  ASSERT_EQ(Shown.Offsets.size(), Source.size() + 1);
  for (const char Token : {'x', '<', 'y'})
    EXPECT_EQ(Shown.Offsets[Source.find(Token)], Shown.Text.find(Token));
  EXPECT_EQ(Shown.Offsets.back(), Shown.Text.size());
}

TEST(Layout, PutsEachMutantInOneSiteAndEachSiteInOneBlock) {
  Program Subject = sample::program();
  Subject.Mutants.resize(5'000, Subject.Mutants.front());
  for (const size_t Index : {1, 2, 3})
    Subject.Mutants[Index].Owner.reset();
  const Layout Parts(Subject);

  // Two of the ownerless mutants share a line.
  EXPECT_EQ(Parts.Sites.size(), Subject.statements().size() + 2);
  EXPECT_GT(Parts.Blocks.size(), 1U);
  std::vector<size_t> Mutants;
  for (const std::vector<size_t> &Block : Parts.Blocks)
    for (const size_t Site : Block)
      llvm::append_range(Mutants, Parts.Sites[Site].Mutants);
  llvm::sort(Mutants);
  EXPECT_TRUE(llvm::equal(Mutants, llvm::seq(Subject.Mutants.size())));
}

Witnesses witnessesOf(BitRows Kills, BitRows Statements) {
  Witnesses Seen;
  llvm::append_range(Seen.Tests, llvm::seq<unsigned>(Kills.size()));
  Seen.OfStatement = transpose(Statements, Statements.front().size());
  Seen.Kills = std::move(Kills);
  Seen.Covered[ComponentKind::Statement] = std::move(Statements);
  return Seen;
}

BitRows randomRows(size_t Height, size_t Width, std::mt19937 &Random) {
  BitRows Rows(Height);
  for (BitVector &Row : Rows)
    while (Row.size() < Width)
      Row.push_back(Random() % 4 == 0);
  return Rows;
}

/// What the row at \p Place has, and none that \p IsOther accepts.
unsigned beyond(const BitRows &Rows, size_t Place, auto IsOther) {
  BitVector Own = Rows[Place];
  for (const size_t Other : llvm::seq(Rows.size()))
    if (IsOther(Other))
      Own.reset(Rows[Other]);
  return Own.count();
}

TEST(Contributions, TwinsGiveNothingAloneAndOnlyTheFirstIsRanked) {
  const auto All =
      contributionsOf(witnessesOf({bits("100"), bits("011"), bits("011")},
                                  {bits("1"), bits("1"), bits("1")}));
  EXPECT_EQ(All[0].Rank, 2U);
  EXPECT_EQ(All[0].Alone.total(), 1U);
  EXPECT_EQ(All[1].Rank, 1U);
  EXPECT_EQ(All[1].Alone.total(), 0U);
  EXPECT_EQ(All[1].SameAs, std::nullopt);
  EXPECT_EQ(All[2].Rank, std::nullopt);
  EXPECT_EQ(All[2].SameAs, 1U);
}

TEST(Contributions, AgreeWithTheirDefinitions) {
  for (const unsigned Seed : llvm::seq(100U)) {
    SCOPED_TRACE(Seed);
    std::mt19937 Random(Seed);
    const size_t Tests = 1 + Random() % 12;
    const BitRows Kills = randomRows(Tests, Seed, Random);
    const BitRows Statements = randomRows(Tests, 5, Random);
    const auto All = contributionsOf(witnessesOf(Kills, Statements));
    const auto RankOf = [&](size_t T) { return All[T].Rank.value_or(~0U); };
    for (const size_t Place : llvm::seq(Tests)) {
      const auto IsOther = [&](size_t T) { return T != Place; };
      EXPECT_EQ(All[Place].Alone.Kills, beyond(Kills, Place, IsOther));
      EXPECT_EQ(All[Place].Alone.Statements,
                beyond(Statements, Place, IsOther));

      // For a redundant test, these say that nothing is left to add.
      const auto IsBefore = [&](size_t T) { return RankOf(T) < RankOf(Place); };
      EXPECT_EQ(All[Place].Added.Kills, beyond(Kills, Place, IsBefore));
      EXPECT_EQ(All[Place].Rank.has_value(), All[Place].Added.total() > 0);
      unsigned Most = 0;
      for (const size_t Rival : llvm::seq(Tests))
        Most = std::max(Most, beyond(Kills, Rival, IsBefore) +
                                  beyond(Statements, Rival, IsBefore));
      EXPECT_EQ(All[Place].Added.total(), Most);
    }
  }
}

Estimate estimated(unsigned Tests, std::optional<Fraction> Fep) {
  Estimate E;
  E.Tests = Tests;
  E.Fep = Fep;
  return E;
}

TEST(SuiteSizes, AreTheHitNumbersWhereNoTestIsShared) {
  // Ten tests execute the first two statements, and three the third.
  BitRows Statements(10, bits("1100"));
  Statements.resize(13, bits("0010"));
  const std::vector<SuiteSize> Sizes =
      suiteSizes({estimated(10, Fraction{9, 10}), estimated(10, Fraction{1, 2}),
                  estimated(3, Fraction{1, 2}), estimated(0, std::nullopt)},
                 witnessesOf(BitRows(13), Statements));
  ASSERT_FALSE(Sizes.empty());
  for (const auto [Confidence, Tests, Short] : Sizes) {
    const auto Hits =
        static_cast<size_t>(std::ceil(-std::log2(1 - Confidence)));
    EXPECT_EQ(Tests, Hits + std::min<size_t>(Hits, 3)) << Confidence;
    EXPECT_EQ(Short, Hits > 3 ? 1U : 0U) << Confidence;
  }
  EXPECT_TRUE(std::ranges::is_sorted(Sizes, {}, &SuiteSize::Confidence));
}

TEST(SuiteSizes, NeedAnFepAboveZero) {
  EXPECT_TRUE(
      suiteSizes({estimated(1, Fraction{0, 1}), estimated(1, std::nullopt)},
                 witnessesOf(BitRows(1), {bits("11")}))
          .empty());
}

} // namespace
} // namespace fep::page
