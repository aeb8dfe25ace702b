#include "report/text/Diff.h"
#include "support/Csv.h"
#include "support/Table.h"
#include "support/Text.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

std::string printed(Format As) {
  Table Listing({"name", "count", "share"});
  Listing.add({"a,\"b\"", -12, 0.1});
  Listing.add({"=caf\xE9\x1B", 3, {}});
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (As == Format::Json)
    OS << jsonText(Listing.records());
  else
    Listing.print(OS, As, "rows");
  return Text;
}

TEST(Table, TextIsAlignedAndSafeForATerminal) {
  EXPECT_EQ(printed(Format::Text), "name          count  share\n"
                                   "a,\"b\"           -12    0.1\n"
                                   "=caf\\xe9\\x1b      3      -\n");
}

TEST(Table, CsvGuardsTextButNotNumbers) {
  EXPECT_EQ(printed(Format::Csv), "name,count,share\n"
                                  "\"a,\"\"b\"\"\",-12,0.1\n"
                                  "'=caf\xE9\x1B,3,\n");
}

TEST(Table, JsonIsAlwaysUtf8) {
  EXPECT_EQ(printed(Format::Json),
            R"([{"name":"a,\"b\"","count":-12,"share":0.1},)"
            "{\"name\":\"=caf\uFFFD\\u001b\",\"count\":3,\"share\":null}]");
}

TEST(Csv, AGuardComesOffAgain) {
  for (const char *Text :
       {"=1+1", "+x", "-1", "@x", "'-'", "''=", "'a'", "'", ""})
    EXPECT_EQ(withoutFormulaGuard(csvField(Text)), Text);
  EXPECT_EQ(csvField("'a'"), "'a'");
  EXPECT_EQ(csvField(" =1"), "\"' =1\"");
}

TEST(Text, ClippingKeepsCharactersWhole) {
  EXPECT_EQ(clipped("éééééé", 6), "éééééé");
  EXPECT_EQ(clipped("ééééééé", 6), "ééé...");
}

TEST(Text, RoundingNeverClaimsAllOrNone) {
  EXPECT_EQ(percentText(99.99), "99.9%");
  EXPECT_EQ(percentText(0.01), "0.1%");
  EXPECT_EQ(percentText(100), "100.0%");
}

TEST(Text, AShellWordIsNeverExpanded) {
  EXPECT_EQ(shellWord("out/a.c:3:1"), "out/a.c:3:1");
  EXPECT_EQ(shellWord("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(shellWord(""), "''");
}

TEST(Diff, DistantEditsGetAHunkEach) {
  const SourceFile File = {"f.c", "a\nb\nc\nd\ne\nf\ng\nh\ni", 0};
  EXPECT_EQ(unifiedDiff(File, {{0, 1, "x\ny"}, {16, 1, "z"}}),
            "--- a/f.c\n+++ b/f.c\n"
            "@@ -1,3 +1,4 @@\n-a\n+x\n+y\n b\n c\n"
            "@@ -7,3 +8,3 @@\n g\n h\n-i\n\\ No newline at end of file\n"
            "+z\n\\ No newline at end of file\n");
}

TEST(Diff, NearEditsShareAHunk) {
  const SourceFile File = {"f.c", "a\nb\nc\nd\n", 0};
  EXPECT_EQ(
      unifiedDiff(File, {{2, 0, "{"}, {5, 0, "}"}}),
      "--- a/f.c\n+++ b/f.c\n@@ -1,4 +1,4 @@\n a\n-b\n-c\n+{b\n+c}\n d\n");
}

} // namespace
} // namespace fep
