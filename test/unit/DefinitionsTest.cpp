#include "change/Definitions.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

using Ranges = std::vector<LineRange>;

const std::string Text = R"(#define TOP 9
int base = 1;
struct pair { int a, b; };
static int one(void)
{
  return "}"[0] + base;
}
two(x) int x; {
  return x + TOP;
}
SETTING(limit, 10)
void three(void) { one(); }
int last[] = {1, 2};
)";

std::optional<Ranges> after(const std::string &Old, const std::string &New) {
  std::string Edited = Text;
  return changedDefinitions(Text,
                            Edited.replace(Text.find(Old), Old.size(), New));
}

TEST(Definitions, CommentsAndLayoutChangeNothing) {
  EXPECT_EQ(after("x + TOP", "x\r\n+/* { */TOP // }\n"), Ranges{});
  EXPECT_EQ(after("#define TOP 9", "\n# define  TOP \\\n 9"), Ranges{});
}

TEST(Definitions, FindsTheOneThatChanged) {
  EXPECT_EQ(after("+ base", "- base"), (Ranges{{4, 7}}));
  EXPECT_EQ(after("static int", "static long"), (Ranges{{4, 7}}));
  EXPECT_EQ(after("x + TOP", "x"), (Ranges{{8, 10}}));
  EXPECT_EQ(after("one();", "two(1);"), (Ranges{{11, 12}}));
  EXPECT_EQ(after("static", "int added(void) { return 0; } static"), Ranges{});
}

TEST(Definitions, AnythingElseMayChangeAll) {
  for (const auto &[Old, New] : {std::pair{"TOP 9", "TOP 8"},
                                 {"TOP 9\nint", "TOP 9 int"},
                                 {"base = 1", "base = 2"},
                                 {"limit, 10", "limit, 1"},
                                 {"a, b", "b, a"},
                                 {"{1, 2}", "{1, 3}"},
                                 {"int x;", "char x;"},
                                 {"base;\n", "base;\n#undef TOP\n"}})
    EXPECT_EQ(after(Old, New), std::nullopt) << New;
}

} // namespace
} // namespace fep
