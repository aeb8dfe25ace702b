#include "model/Whereabouts.h"

#include <gtest/gtest.h>

namespace fep {
namespace {

using Distinction = Whereabouts::Distinction;

Whereabouts under(uint16_t Guard, uint16_t Members,
                  Distinction Unique = Distinction::ByGuard) {
  return {7, Members, Guard, 1, 2, Unique};
}

TEST(Whereabouts, ReadBackFromTheirText) {
  for (const Whereabouts &Place : {Whereabouts(), under(0xABC, 12)})
    EXPECT_TRUE(Whereabouts::parse(Place.text()) == Place);
  EXPECT_FALSE(Whereabouts::parse("src/parse.c:"));
}

TEST(Whereabouts, FollowAStatementWhoseIdAnotherHasTaken) {
  const std::vector<Recognition> Found =
      recognize({{"first", under(10, 1)}},
                {{"first", under(20, 2)}, {"second", under(10, 2)}});
  EXPECT_EQ(Found.front().Found, 1U);
}

TEST(Whereabouts, DoNotPassToTheStatementThatIsLeft) {
  const std::vector<Recognition> Found =
      recognize({{"first", under(10, 2)}, {"second", under(20, 2)}},
                {{"first", under(20, 1)}});
  EXPECT_FALSE(Found[0].Found);
  EXPECT_FALSE(Found[0].IsInDoubt);
  EXPECT_EQ(Found[1].Found, 0U);
}

TEST(Whereabouts, DoNotPassToANeighbourWhenOneGoesAndAnotherComes) {
  const std::vector<Recognition> Found =
      recognize({{"first", under(10, 2)}},
                {{"first", under(20, 2)}, {"second", under(30, 2)}});
  EXPECT_FALSE(Found.front().Found);
}

TEST(Whereabouts, AreInDoubtAmongStatementsThatNothingTellsApart) {
  const Whereabouts Alike = under(10, 2, Distinction::None);
  const std::vector<Recognition> Found = recognize(
      {{"first", under(10, 1)}}, {{"first", Alike}, {"second", Alike}});
  EXPECT_FALSE(Found.front().Found);
  EXPECT_TRUE(Found.front().IsInDoubt);
}

} // namespace
} // namespace fep
