#include "SampleRun.h"
#include "results/Gates.h"
#include "results/MarkEditing.h"
#include "results/RunDifference.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "llvm/Support/FileSystem.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

/// Each test works in an empty folder, since marks are read from the current
/// one. Of the sample's seven mutants, two survive, one is uncovered and four
/// are killed.
class StoredSample : public testing::Test {
protected:
  static constexpr size_t Deletion = 0, Boundary = 1, Negation = 2,
                          Unreached = 5;

  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Scratch.path()));
  }
  void TearDown() override {
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Home));
  }

  /// Stores `Run` and `Rows` as they are now, and opens that store.
  ScoredRun score(const std::string &Store, const std::string &Suite = "") {
    llvm::cantFail(sample::start(Store, Run, Rows)->finish());
    return llvm::cantFail(ScoredRun::open(Store, Suite));
  }

  /// Gives \p Mutant the verdict \p Cell on each test that takes part.
  void setColumn(size_t Mutant, Verdict Cell) {
    for (std::vector<Verdict> &Row : llvm::drop_end(Rows))
      Row[Mutant] = Cell;
  }

  std::string idOf(size_t Mutant) const {
    return Run.Subject.Mutants[Mutant].Id;
  }

  void markByHand(size_t Mutant) const {
    llvm::cantFail(
        writeFile(Scratch.path(MarksPath), idOf(Mutant) + " equivalent why\n"));
  }

  static GateAnswer scoreAnswer(const ScoredRun &Data, double FailUnder) {
    return llvm::cantFail(Gates::read({FailUnder}))
        .judgeScore(Data.reported(""));
  }

  static void accept(const ScoredRun &Data) {
    Gates Writer = llvm::cantFail(
        Gates::read({.BaselinePath = "accepted", .UpdatesBaseline = true}));
    llvm::cantFail(Writer.updateBaseline(Data.reported("")));
  }

  static GateAnswer baselineAnswer(const ScoredRun &Data,
                                   bool NeedsScope = false) {
    const Gates Wanted = llvm::cantFail(Gates::read(
        {.BaselinePath = "accepted", .NeedsBaselineScope = NeedsScope}));
    const ReportData From = Data.reported("");
    return Wanted.judgeBaseline(Wanted.baseline()->review(From), From);
  }

  const std::string Home = currentFolder();
  const ScratchFolder Scratch = llvm::cantFail(ScratchFolder::create());
  Results Run = sample::results();
  sample::Matrix Rows = sample::verdicts();
};

TEST_F(StoredSample, AMarkTakesASurvivorOutOfTheScore) {
  EXPECT_EQ(score("plain").Counts.mutationScore().Excluded, 0U);
  markByHand(Deletion);
  const ScoredRun Data = score("marked");
  EXPECT_EQ(Data.Counts.fate(Deletion), Fate::Equivalent);
  EXPECT_EQ(Data.Counts.fate(Boundary), Fate::Survived);
  EXPECT_EQ(Data.Counts.mutationScore().Excluded, 1U);
}

TEST_F(StoredSample, AKillOutsideTheSuiteRefutesAMark) {
  markByHand(Negation);
  llvm::cantFail(writeFile(Scratch.path("suite"), "t3\n"));
  const ScoredRun Data = score("store", "suite");
  EXPECT_EQ(Data.Counts.fate(Negation), Fate::Survived);
  EXPECT_EQ(Data.Alike.refuted(), std::vector{idOf(Negation)});
}

TEST_F(StoredSample, AnEditOfMarksIsWholeOrNothing) {
  score("store");
  const auto Marks = [] {
    return llvm::cantFail(MarksFile::read(MarksPath)).Marks;
  };
  EXPECT_TRUE(llvm::errorToBool(
      addMarks({idOf(Deletion), idOf(Negation)}, "why", "store").takeError()));
  EXPECT_TRUE(Marks().empty());

  llvm::cantFail(addMarks({"aaaa"}, "two\n  lines", "store"));
  ASSERT_EQ(Marks().size(), 1U);
  EXPECT_EQ(Marks().front().Id, idOf(Deletion));
  EXPECT_EQ(Marks().front().Reason, "two lines");

  llvm::cantFail(removeMarks({"aaaa"}, "no-such-store"));
  EXPECT_TRUE(Marks().empty());
}

TEST_F(StoredSample, AWholeRunSettlesTheScore) {
  const ScoredRun Data = score("store");
  EXPECT_EQ(scoreAnswer(Data, 57), GateAnswer::Met);
  EXPECT_EQ(scoreAnswer(Data, 58), GateAnswer::Missed);
}

TEST_F(StoredSample, AMutantThatWasNotRunCountsBothWays) {
  setColumn(Boundary, Verdict::NotRun);
  // The score is 4 of 6 so far, and will be 4 or 5 of 7.
  const ScoredRun Data = score("store");
  EXPECT_EQ(scoreAnswer(Data, 57), GateAnswer::Met);
  EXPECT_EQ(scoreAnswer(Data, 60), GateAnswer::Unsettled);
  EXPECT_EQ(scoreAnswer(Data, 71), GateAnswer::Unsettled);
  EXPECT_EQ(scoreAnswer(Data, 72), GateAnswer::Missed);
}

TEST_F(StoredSample, ABaselineAcceptsOnlyWhatLivedThen) {
  accept(score("first"));
  EXPECT_EQ(baselineAnswer(score("same")), GateAnswer::Met);
  setColumn(Boundary, Verdict::NotRun);
  EXPECT_EQ(baselineAnswer(score("accepted-not-run")), GateAnswer::Met);
  setColumn(Negation, Verdict::NotRun);
  EXPECT_EQ(baselineAnswer(score("killed-not-run")), GateAnswer::Unsettled);
  setColumn(Negation, Verdict::Survived);
  EXPECT_EQ(baselineAnswer(score("killer-lost")), GateAnswer::Missed);
}

TEST_F(StoredSample, ANarrowerRunCannotSettleABaselineOfWiderScope) {
  accept(score("whole"));
  Run.From.Arguments = {"run", "--functions=clamp"};
  const ScoredRun Narrowed = score("narrowed");
  EXPECT_EQ(baselineAnswer(Narrowed), GateAnswer::Met);
  EXPECT_EQ(baselineAnswer(Narrowed, /*NeedsScope=*/true),
            GateAnswer::Unsettled);
}

TEST_F(StoredSample, AComparisonSortsTheChangesOfFate) {
  const ScoredRun Then = score("then");
  setColumn(Boundary, Verdict::Different);
  setColumn(Negation, Verdict::Survived);
  Run.Subject.Mutants[Unreached].Id = "0123456789abcdef";
  const RunDifference Found = compareRuns(Then, score("now"));
  EXPECT_EQ(Found.NewlyKilled, std::vector{Boundary});
  EXPECT_EQ(Found.NewlySurviving, std::vector{Negation});
  EXPECT_EQ(Found.NewSurvivors, std::vector{Unreached});
  EXPECT_EQ(Found.Added, 1U);
  EXPECT_EQ(Found.Gone, 1U);
}

} // namespace
} // namespace fep
