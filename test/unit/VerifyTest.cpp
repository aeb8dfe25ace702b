#include "verify/Verify.h"
#include "verify/Sanitizers.h"

#include "support/ScratchFolder.h"
#include "verify/ResultFiles.h"
#include "verify/RevealFaults.h"
#include "verify/Sample.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <fstream>
#include <gtest/gtest.h>

namespace fep {
namespace {

using enum Verdict;

constexpr const char *Header = "static int twice(int n) { return n + n; }\n";
constexpr const char *Source = R"(#include "twice.h"
#include <stdio.h>
int table[2] = {1, 2};
int main(int argc, char **argv) {
  for (volatile int i = 0; i < 3; i++) {}
  printf("%s %d\n", __FILE__, twice(table[argc - 1]));
  return 0;
}
)";

/// A store written by hand, whose text is nowhere on disk. Test t1 prints
/// 2 and t2 prints 4.
class Verify : public testing::Test {
protected:
  Verify() {
    Stored.From.Project = Stored.From.WorkFolder = Home.path();
    std::ofstream(Home.path("main.c")) << "#error edited since the run\n";
    Stored.From.Compiler = FEP_TEST_CLANG;
    Stored.From.ProgramName = "main";
    Stored.Subject.Files = {{"main.c", Source, 38}, {"twice.h", Header, 0}};
    Stored.Subject.Compilations = {{"main.c", Home.path(), "main.c", {}}};
    Stored.Subject.Compilations[0].Includes = {{"twice.h", "./twice.h"}};
    Stored.Tests = {{"t1", "", {}, {}}, {"t2", "x", {"x"}, {}}};
    for (const char *Output : {"main.c 2\n", "main.c 4\n"})
      Stored.Histories.emplace_back().OutputDigest = llvm::xxh3_64bits(Output);
  }

  TextEdit replacing(const std::string &File, const std::string &From,
                     const std::string &To) const {
    return {static_cast<unsigned>(Stored.Subject.file(File)->Text.find(From)),
            static_cast<unsigned>(From.size()), To};
  }

  Mutant &addMutant(const std::string &File, const std::string &From,
                    const std::string &To, Verdict First, Verdict Second) {
    Rows[0].push_back(First);
    Rows[1].push_back(Second);
    Mutant &M = Stored.Subject.Mutants.emplace_back();
    M.Id = std::to_string(Rows[0].size());
    M.Where = {File, 1, 1};
    M.Edits = {replacing(File, From, To)};
    return M;
  }

  void editOriginal(const std::string &From, const std::string &To) {
    Stored.Subject.Files[0].Text =
        applyEdits(Source, replacing("main.c", From, To));
  }

  llvm::Expected<Verification> tryVerify() {
    const auto Writer = llvm::cantFail(StoreWriter::lock(Home.path("store")));
    llvm::cantFail(Writer->begin(Stored.From, Stored.Subject, Stored.Tests));
    for (const auto &[Index, Row] : llvm::enumerate(Rows))
      llvm::cantFail(Writer->addTest(Index, Stored.Histories[Index], Row));
    llvm::cantFail(Writer->finish());
    Reader = llvm::cantFail(StoreReader::open(Home.path("store")));
    return verify(
        *Reader,
        {sampleMutants(Stored.Subject.Mutants, 99, 0), Sampled, {}, 2});
  }

  /// The class of each cell, by mutant and then test.
  std::string classes() {
    if (llvm::Error Problem = tryVerify().moveInto(Result))
      return llvm::toString(std::move(Problem));
    return llvm::join(
        llvm::map_range(Result.Cells,
                        [](const CheckedCell &C) { return name(C.Class); }),
        " ");
  }

  ScratchFolder Home = llvm::cantFail(ScratchFolder::create());
  Results Stored;
  std::vector<Verdict> Rows[2];
  std::vector<size_t> Sampled = {0, 1};
  std::unique_ptr<StoreReader> Reader;
  Verification Result;
};

TEST_F(Verify, TrueVerdictsAgree) {
  addMutant("twice.h", "n + n", "n * n", Different, Uninfected);
  addMutant("main.c", "return 0", "__builtin_trap()", Crashed, NotRun);
  addMutant("main.c", "i++", "i += 0", TimedOut, TimedOut);
  EXPECT_EQ(classes(), "agree agree agree agree agree");
  EXPECT_TRUE(Result.passed());
}

TEST_F(Verify, AFalsifiedVerdictIsWrong) {
  addMutant("twice.h", "n + n", "n * n", Survived, Different);
  addMutant("main.c", "return 0", "__builtin_trap()", Different, Crashed);
  EXPECT_EQ(classes(), "wrong wrong wrong agree");
  EXPECT_FALSE(Result.passed());
}

TEST_F(Verify, ALongLoopThatEndsIsBudgetAndMustNotDecideAFate) {
  addMutant("main.c", "i < 3", "i < 100000", TimedOut, TimedOut);
  EXPECT_EQ(classes(), "budget budget");
  EXPECT_EQ(count(Result.Fates, Agreement::Wrong), 1U);
  EXPECT_FALSE(Result.passed());
}

TEST_F(Verify, ATimeoutThatDoesNotRepeatIsHarmlessBesideAKill) {
  addMutant("main.c", "return 0", "return argc - 1", TimedOut, Different);
  EXPECT_EQ(classes(), "budget agree");
  EXPECT_TRUE(Result.passed());
}

TEST_F(Verify, AFateIsJudgedByTestsOutsideTheSampleIfItRestsOnThem) {
  Sampled = {0};
  addMutant("main.c", "return 0", "return argc - 1", Survived, Different);
  addMutant("main.c", "i++", "i += argc == 1", TimedOut, TimedOut);
  addMutant("main.c", "i < 3", "i < 4", Survived, Survived);
  EXPECT_EQ(classes(), "agree agree budget agree agree");
  EXPECT_EQ(Result.Fates.size(), 2U);
  EXPECT_TRUE(Result.passed());
}

TEST_F(Verify, ASanitizerExcusesOnlyTheCellThatItReportsOn) {
  addMutant("main.c", "argc - 1", "argc", Survived, Crashed);
  ASSERT_EQ(classes(), "wrong undefined");
  EXPECT_EQ(Result.Cells[1].Evidence,
            "a sanitizer reports global-buffer-overflow");
}

TEST_F(Verify, AReportThatTheOriginalGetsTooExcusesNothing) {
  editOriginal("return 0", "argc += 2147483647; return 0");
  addMutant("main.c", "i < 3", "i < 4", Different, Survived);
  EXPECT_EQ(classes(), "wrong agree");
}

TEST_F(Verify, BuildsThatDisagreeExcuseACell) {
  addMutant("main.c", "return 0", "int k = 1; return __builtin_constant_p(k)",
            Different, Survived);
  ASSERT_EQ(classes(), "undefined agree");
  EXPECT_EQ(Result.Cells[0].Evidence, "builds at -O0 and -O2 disagree");
  EXPECT_EQ(count(Result.Fates, Agreement::Undefined), 1U);
  EXPECT_TRUE(Result.passed());
}

TEST_F(Verify, ACharacterOutOfRangeExcusesACell) {
  editOriginal("int main", "#include <ctype.h>\nint main");
  addMutant("main.c", "return 0", "argc = isspace(254 + argc); return 0",
            Different, Different);
  ASSERT_EQ(classes(), "wrong undefined");
  EXPECT_EQ(Result.Cells[1].Evidence,
            "a sanitizer reports heap-buffer-overflow");
}

TEST_F(Verify, AReadPastAnArgumentExcusesACell) {
  editOriginal("int main", "#include <string.h>\nint main");
  addMutant("main.c", "return 0",
            "argc = argv[0][strlen(argv[0]) + argc - 1]; return 0", Different,
            Different);
  ASSERT_EQ(classes(), "wrong undefined");
  EXPECT_EQ(Result.Cells[1].Evidence,
            "a sanitizer reports heap-buffer-overflow");
}

TEST_F(Verify, ADataRaceExcusesACell) {
  editOriginal("int main", R"(
#include <pthread.h>
static int counts[2];
static void *count(void *slot) { return ++*(int *)slot, slot; }
__attribute__((destructor)) static void race(void) {
  pthread_t ids[2];
  pthread_create(&ids[0], 0, count, &counts[0]);
  pthread_create(&ids[1], 0, count, counts + 1);
  pthread_join(ids[0], 0);
  pthread_join(ids[1], 0);
}
int main)");
  addMutant("main.c", "counts + 1", "counts", Different, Survived);
  ASSERT_EQ(classes(), "undefined agree");
  EXPECT_EQ(Result.Cells[0].Evidence, "a sanitizer reports data race");
}

TEST(Findings, IncludeAnAbortWithNoSummary) {
  EXPECT_EQ(parseFindings("==7==ERROR: AddressSanitizer: Joining already "
                          "joined thread, aborting.\n"),
            Findings{"joining already joined thread"});
}

TEST_F(Verify, AMistypedArgumentExcusesOnlyAReachedCell) {
  addMutant("main.c", "%d", "%f", Survived, NotExecuted).MistypesArgument =
      true;
  EXPECT_EQ(classes(), "undefined wrong");
}

TEST_F(Verify, AMutantThatDoesNotCompileIsWrong) {
  addMutant("main.c", "i++", "j++", Survived, TimedOut);
  ASSERT_EQ(classes(), "wrong wrong");
  EXPECT_EQ(Result.Cells[0].Evidence,
            "it does not compile: main.c:5:35: error: use of undeclared "
            "identifier 'j'");
}

TEST_F(Verify, AHistoryThatIsNotReproducedMakesItsCellsWrong) {
  addMutant("main.c", "i < 3", "i < 4", Survived, Survived);
  Stored.Histories[1].Status.Code = 1;
  EXPECT_EQ(classes(), "agree wrong");
  Stored.Histories[0].OutputDigest = 0;
  EXPECT_EQ(classes(), "the stand-alone original gives the stored result on no "
                       "test, t1 for one");
}

TEST_F(Verify, UndefinedBehaviourInTheOriginalExcusesItsTest) {
  editOriginal("argc - 1", "2 * argc - 2");
  addMutant("main.c", "i < 3", "i < 4", Survived, Different);
  ASSERT_EQ(classes(), "agree undefined");
  EXPECT_TRUE(Result.Cells[1].Evidence.starts_with("in the original, a san"));
}

TEST_F(Verify, RefusesSharedObjects) {
  addMutant("main.c", "i < 3", "i < 4", Survived, Survived);
  Stored.Subject.Compilations[0].InSharedObject = true;
  EXPECT_EQ(classes(), "cannot verify this program: 'main.c' is part of a "
                       "shared library or plugin");
}

TEST_F(Verify, FaultsRefuseATestThatItsCommandDoesNotJudge) {
  Stored.Tests[1].Command.Read = ReadStreams::Both;
  EXPECT_EQ(llvm::toString(VersionRunner::start(Stored, {}, 1).takeError()),
            "the store does not say how test 't2' is judged, since an earlier "
            "fep wrote it");
}

TEST(ResultFiles, CTestTellsASkipFromATestThatItDidNotStart) {
  EXPECT_EQ(readCTestResults(R"(<testsuite name="all">
<testcase name="a&amp;&lt;b&gt;" classname="a" status="run"/>
<testcase name="fails" status="fail"><failure message=""/></testcase>
<testcase name="off" status="disabled"/>
<testcase name="skips" status="notrun"><skipped message="SKIP_RETURN_CODE=5"/>
<testcase name="needs" status="notrun"><skipped message="Fixture failed"/>)"),
            (std::vector<RunnerResult>{{"a&<b>", false},
                                       {"fails", true},
                                       {"skips", false},
                                       {"needs", std::nullopt}}));
}

TEST(ResultFiles, OneBadResultFailsATestOfAutomakes) {
  EXPECT_FALSE(automakeTestFailed(":test-result: XFAIL\n:test-result: SKIP"));
  EXPECT_TRUE(automakeTestFailed(":test-result: PASS\n :test-result:XPASS 2"));
}

TEST(CompareVerdicts, OnlyAStoredTimeoutAgreesWithAnotherKill) {
  EXPECT_EQ(compareVerdicts(TimedOut, Crashed), Agreement::Agree);
  EXPECT_EQ(compareVerdicts(Crashed, TimedOut), Agreement::Wrong);
  EXPECT_EQ(compareVerdicts(Survived, TimedOut), Agreement::Wrong);
  EXPECT_EQ(compareVerdicts(Bypassed, Survived), Agreement::Agree);
}

TEST(Sanitizers, FindingsKeepTheCheckAndTheLine) {
  EXPECT_EQ(
      parseFindings(
          "the program's own message\n"
          "SUMMARY: UndefinedBehaviorSanitizer: invalid-shift-base a b.c:7:12 "
          "\n"
          "SUMMARY: AddressSanitizer: SEGV (/x/program+0x1f) (BuildId: 12)\n"),
      (Findings{"SEGV", "invalid-shift-base at a b.c:7"}));
}

TEST(Sample, HoldsEveryOperatorAndFollowsTheSeed) {
  std::vector<Mutant> Mutants(1000);
  for (auto [Index, M] : llvm::enumerate(Mutants)) {
    M.Id = std::to_string(Index);
    M.Operator = Index == 500 ? "rare" : "common";
  }
  const std::vector<size_t> Sample = sampleMutants(Mutants, 5, 1);
  EXPECT_EQ(Sample.size(), 5U);
  EXPECT_TRUE(llvm::is_contained(Sample, 500U));
  EXPECT_TRUE(std::ranges::includes(sampleMutants(Mutants, 9, 1), Sample));
  EXPECT_NE(sampleMutants(Mutants, 5, 2), Sample);
}

TEST(Sample, IsHalfKilledWhereThereAreEnough) {
  std::vector<Mutant> Mutants(100);
  for (auto [Index, M] : llvm::enumerate(Mutants))
    M.Id = std::to_string(Index);
  const auto KilledAmongTen = [&](unsigned KilledInAll) {
    llvm::BitVector Killed(Mutants.size());
    Killed.set(0, KilledInAll);
    const auto Sample = sampleByFate(Mutants, 10, 0, {}, Killed);
    EXPECT_EQ(Sample.size(), 10U);
    return llvm::count_if(Sample, [&](size_t Index) { return Killed[Index]; });
  };
  EXPECT_EQ(KilledAmongTen(90), 5);
  EXPECT_EQ(KilledAmongTen(2), 2);
  EXPECT_EQ(KilledAmongTen(99), 9);
}

TEST_F(Verify, SamplesNoMutantThatWasNotRun) {
  addMutant("twice.h", "n + n", "n - n", NotRun, NotRun);
  addMutant("main.c", "return 0", "__builtin_trap()", Crashed, NotRun);
  addMutant("twice.h", "n + n", "n * n", NotRun, Uninfected);
  EXPECT_EQ(classes(), "agree agree");
  const auto Sample = [&](llvm::ArrayRef<size_t> Tests, size_t Count) {
    return sampleMutants(Stored.Subject.Mutants, Count, 0,
                         llvm::cantFail(mutantsNotRun(*Reader, Tests)));
  };
  EXPECT_EQ(Sample({0, 1}, 3), (std::vector<size_t>{1, 2}));
  EXPECT_EQ(Sample({1}, 1), std::vector<size_t>{2});
}

TEST_F(Verify, SamplesNoTestThatWasSetAside) {
  Stored.Histories[0].SetAside = "it hangs";
  EXPECT_EQ(sampleTests(Stored, 50, 0), std::vector<size_t>{1});
}

} // namespace
} // namespace fep
