#include "project/Pool.h"

#include <gtest/gtest.h>

namespace fep {
namespace {

using namespace std::string_literals;
using Words = std::vector<std::string>;

std::vector<fep::Test> parse(llvm::StringRef Text) {
  return llvm::cantFail(parsePool(Text, "p"));
}

Words arguments(llvm::StringRef Line) { return parse(Line)[0].Arguments; }

std::string refusal(llvm::StringRef Text) {
  return llvm::toString(parsePool(Text, "p").takeError());
}

TEST(Pool, NamesTestsByLineAndSkipsBlanksAndComments) {
  const auto Tests = parse("# it's a title\na b\n\n \t\n  # note\na b");
  ASSERT_EQ(Tests.size(), 2U);
  EXPECT_EQ(Tests[0], (fep::Test{"t2", "a b", {"a", "b"}, {}}));
  EXPECT_EQ(Tests[1].Name, "t6");
}

TEST(Pool, QuotesAsAShellDoes) {
  EXPECT_EQ(arguments(R"('a b' "c d" e\ f '' g'h'"i")"),
            (Words{"a b", "c d", "e f", "", "ghi"}));
  EXPECT_EQ(arguments(R"('it'\''s' '\n' "\n\"\\\$" \n)"),
            (Words{"it's", "\\n", R"(\n"\$)", "n"}));
  EXPECT_EQ(arguments(R"('<' \> "|" a#b '#' # a comment)"),
            (Words{"<", ">", "|", "a#b", "#"}));
}

TEST(Pool, ExpandsNothing) {
  EXPECT_EQ(arguments(R"($HOME "$HOME" * ~ `id` caf)"
                      "\xE9"),
            (Words{"$HOME", "$HOME", "*", "~", "`id`", "caf\xE9"}));
}

TEST(Pool, TakesTheInputFromAnywhereOnTheLine) {
  for (const char *Line :
       {"a 7 < 'in put'", "<in\\ put a 7", "a<'in put' 7", "a 7 0<'in put'"}) {
    EXPECT_EQ(arguments(Line), (Words{"a", "7"})) << Line;
    EXPECT_EQ(parse(Line)[0].Input, "in put") << Line;
  }
}

TEST(Pool, ReadsWindowsFilesLikeCleanOnes) {
  EXPECT_EQ(parse("\xEF\xBB\xBF# title\r\n'a'\r\n\r\nb < in\r\n"),
            parse("# title\n'a'\n\nb < in\n"));
}

TEST(Pool, LocatesBadQuoting) {
  EXPECT_EQ(refusal("a\nb 'c\nd'"), "p:2: unclosed quote (' in column 3)");
  EXPECT_EQ(refusal(R"("a\")"), "p:1: unclosed quote (\" in column 1)");
  EXPECT_EQ(refusal("a \\\nb"), "p:1: the line ends in a backslash");
}

TEST(Pool, RefusesOtherOperators) {
  EXPECT_EQ(refusal("a > out"), "p:1: a pool has no shell operator '>'");
  EXPECT_EQ(refusal("a|b"), "p:1: a pool has no shell operator '|'");
  EXPECT_EQ(refusal("a <<END"), "p:1: a pool has no shell operator '<<'");
  EXPECT_EQ(refusal("a 3<in"), "p:1: a pool has no shell operator '3<'");
  EXPECT_EQ(refusal("a <&3"), "p:1: a pool has no shell operator '&'");
  EXPECT_EQ(refusal("a <"), "p:1: '<' is not followed by a file");
  EXPECT_EQ(refusal("< a < b"),
            "p:1: a test has one standard input, but this line gives two");
}

TEST(Pool, RefusesWhatIsNotPlainText) {
  EXPECT_EQ(refusal("\xFF\xFEx\0\n\0"s), "the pool 'p' is UTF-16 text");
  EXPECT_EQ(refusal("a\nb\0c"s), "p:2: NUL byte in a pool");
  EXPECT_EQ(refusal("# title\ra\rb\r"), "p:1: carriage return inside a line");
}

TEST(Pool, RefusesTooManyTestsButNotManyComments) {
  std::string Tests, Comments;
  for (size_t Line = 0; Line <= MostPoolTests; ++Line) {
    Tests += "a\n";
    Comments += "#\n";
  }
  EXPECT_EQ(refusal(Tests),
            "the pool 'p' is past the limit of 1,000,000 tests");
  EXPECT_EQ(parse(Comments + "a").size(), 1U);
}

TEST(Pool, RefusesAnEmptyOrMissingPool) {
  EXPECT_EQ(refusal("# nothing\n\n"), "the pool 'p' has no tests");
  EXPECT_EQ(llvm::toString(readPool("absent.pool").takeError()),
            "cannot read the pool 'absent.pool': No such file or directory");
}

} // namespace
} // namespace fep
