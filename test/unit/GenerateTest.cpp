#include "generate/search/Numerals.h"
#include "generate/search/Shrink.h"
#include "generate/search/Variation.h"
#include "project/Pool.h"
#include "support/ScratchFolder.h"

#include "llvm/ADT/BitVector.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

TEST(Numerals, AreFoundWithTheirSignsAndExponents) {
  const std::vector<Numeral> Found = numeralsIn("a12 -7,1.5e3;");
  ASSERT_EQ(Found.size(), 3U);
  EXPECT_EQ(Found[0].Offset, 1U);
  EXPECT_EQ(Found[1].Value, -7);
  EXPECT_EQ(Found[2].Value, 1500);
  EXPECT_TRUE(Found[2].IsReal);
}

TEST(Numerals, ReadBackAsTheyWereWritten) {
  Dice Random({1});
  for (int Round = 0; Round < 1000; ++Round) {
    const auto Value =
        static_cast<int64_t>(Random.below(SIZE_MAX)) >> Random.below(64);
    const std::vector<Numeral> Found = numeralsIn(numeralOf(Value));
    ASSERT_EQ(Found.size(), 1U);
    EXPECT_EQ(Found[0].Value, Value);
  }
}

TEST(Shrinking, LeavesOnlyWhatThePropertyNeeds) {
  const auto HasKey = [](const Input &Given) {
    return llvm::StringRef(Given.Parts.back().Bytes).contains("key");
  };
  const auto Holds =
      [&](llvm::ArrayRef<Input> Tries) -> llvm::Expected<llvm::BitVector> {
    llvm::BitVector Kept;
    for (const Input &Each : Tries)
      Kept.push_back(HasKey(Each));
    return Kept;
  };
  Dice Random({2});
  for (int Round = 0; Round < 30; ++Round) {
    std::string Text(Random.below(300), 'x');
    Text.insert(Random.below(Text.size() + 1), "key");
    const std::vector<Input> Steps =
        llvm::cantFail(shrink({{{InputPart::StandardInput, Text}}}, Holds, 64));
    EXPECT_TRUE(llvm::all_of(Steps, HasKey));
    EXPECT_EQ(Steps.back().Parts.back().Bytes, "key");
  }
}

TEST(Variations, KeepTheirBytesOnALineOfAPool) {
  const ScratchFolder Scratch = llvm::cantFail(ScratchFolder::create());
  const InputFolder Files = {Scratch.path(""), "files"};
  const Dictionary Known = {
      {"$(x)", "'", "\"", "#", "<", "\\", "\n", "\xEF\xBB\xBF"}, {"0"}};
  const Input Start = {
      {{InputPart::Argument, "a b"}, {InputPart::Argument, "12"}}};
  Dice Random({3});
  Input Varied = Start;
  for (int Round = 0; Round < 3000; ++Round) {
    Varied = vary(Round % 8 == 0 ? Start : Varied, {Known, Start, {}}, Random);
    const fep::Test Placed = llvm::cantFail(Files.place(Varied));
    const auto Read = llvm::cantFail(parsePool(Placed.Line, "p"));
    ASSERT_EQ(Read.size(), 1U) << Placed.Line;
    EXPECT_EQ(Read[0].Arguments, Placed.Arguments) << Placed.Line;
  }
}

} // namespace
} // namespace fep
