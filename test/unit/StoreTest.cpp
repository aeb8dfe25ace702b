#include "SampleRun.h"
#include "support/Error.h"
#include "support/ScratchFolder.h"
#include <csignal>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <random>
#include <sqlite3.h>
#include <sstream>

namespace fep {
namespace {

using sample::Matrix;

Matrix readRows(StoreReader &Reader) {
  Matrix Rows;
  for (size_t Index = 0; Index < Reader.results().Tests.size(); ++Index)
    Rows.push_back(llvm::cantFail(Reader.row(Index)).vec());
  return Rows;
}

void expectHolds(const std::string &Folder, const Results &Run,
                 const Matrix &Rows) {
  auto Reader = StoreReader::open(Folder);
  ASSERT_TRUE(static_cast<bool>(Reader)) << llvm::toString(Reader.takeError());
  EXPECT_TRUE((*Reader)->results() == Run);
  EXPECT_TRUE(readRows(**Reader) == Rows);
}

/// Starts with the sample run in a store of its own.
struct Store : testing::Test {
  Store() { save(Sample, Rows); }

  void save(const Results &Run, const Matrix &Cells) const {
    llvm::cantFail(sample::start(Folder, Run, Cells)->finish(Run.Compared));
  }

  std::string bytes() const {
    std::ostringstream Content;
    Content << std::ifstream(storeFile(Folder)).rdbuf();
    return Content.str();
  }

  void overwrite(const std::string &Content) const {
    std::ofstream(storeFile(Folder)) << Content;
  }

  void execute(const char *Sql) const {
    sqlite3 *Connection = nullptr;
    sqlite3_open(storeFile(Folder).c_str(), &Connection);
    EXPECT_EQ(sqlite3_exec(Connection, Sql, nullptr, nullptr, nullptr),
              SQLITE_OK);
    sqlite3_close(Connection);
  }

  /// Readers and writers both refuse the store, and leave it as it is.
  void expectRefused(const std::string &Cause) const {
    const std::string Before = bytes();
    for (const std::string &Message :
         {llvm::toString(StoreReader::open(Folder).takeError()),
          llvm::toString(StoreWriter::lock(Folder).takeError())})
      EXPECT_NE(Message.find(Cause), std::string::npos) << Message;
    EXPECT_TRUE(bytes() == Before);
  }

  ScratchFolder Scratch = llvm::cantFail(ScratchFolder::create());
  std::string Folder = Scratch.path("it's a ?store");
  Results Sample = sample::results();
  Matrix Rows = sample::verdicts();
};

TEST_F(Store, GivesBackWhatWasWritten) { expectHolds(Folder, Sample, Rows); }

TEST_F(Store, KeepsFlowAndRefusesItsLoss) {
  Program &P = Sample.Subject;
  P.Recorded = Depth::Pairs;
  Component &Pair = P.Components[ComponentKind::CUse].emplace_back();
  Pair.Detail = "p->next";
  Pair.Needs = {{ComponentKind::Statement, 5}, {ComponentKind::Function, 0}};
  Pair.IsCertain = true;
  P.Components[ComponentKind::Statement][4].IsUnreachable = true;
  P.Graphs = {
      {0, Depth::Branches, {{{}, {{2, {}}}}, {}, {Pair.Needs, {{1, 7}}}}}};
  for (History &Past : Sample.Histories)
    Past.Covered[ComponentKind::CUse] = sample::bits("1");
  save(Sample, Rows);
  expectHolds(Folder, Sample, Rows);
  execute("DROP TABLE recordings");
  expectRefused("is damaged");
}

TEST_F(Store, ReplacesFaultsAndRefusesTheirLoss) {
  Sample.Faults = {{"v1", sample::bits("01100"), "versions"},
                   {"v2", sample::bits("00000"), "matrix.csv"}};
  for (; !Sample.Faults.empty(); Sample.Faults.pop_back()) {
    llvm::cantFail(llvm::cantFail(StoreWriter::lock(Folder))
                       ->replaceFaults(Sample.Faults));
    expectHolds(Folder, Sample, Rows);
  }
  execute("DROP TABLE supplements");
  expectRefused("is damaged");
}

TEST_F(Store, KeepsTwinsAndRefusesImpossibleOnes) {
  Sample.Compared.Twins = {{0, std::nullopt}, {5, 1}};
  save(Sample, Rows);
  expectHolds(Folder, Sample, Rows);
  Sample.Compared.Twins = {{7, std::nullopt}};
  save(Sample, Rows);
  expectRefused("is damaged");
}

TEST_F(Store, KeepsRandomMatricesOfAnyWidth) {
  std::mt19937 Random(1);
  for (const size_t Width : {0, 1, 2, 33, 64, 1001}) {
    Sample.Subject.Mutants.resize(Width);
    for (size_t Index = 0; Index < Rows.size(); ++Index) {
      Rows[Index].assign(Width, Verdict::NotRun);
      if (Sample.takesPart(Index))
        for (Verdict &Cell : Rows[Index])
          Cell = static_cast<Verdict>(1 + Random() % 7);
    }
    save(Sample, Rows);
    expectHolds(Folder, Sample, Rows);
  }
}

TEST_F(Store, StreamsEachRowOnceAcrossBatches) {
  constexpr size_t Width = 20'001;
  constexpr size_t Height = 900;
  Sample.Subject.Mutants.resize(Width);
  Sample.Tests.assign(Height, fep::Test());
  Sample.Histories.assign(Height, History(Sample.Histories.front()));
  Rows.assign(Height, std::vector(Width, Verdict::Survived));
  for (size_t Index = 0; Index < Height; ++Index)
    Rows[Index][Index] = Verdict::Crashed;
  save(Sample, Rows);
  expectHolds(Folder, Sample, Rows);

  std::vector<int> Matches(Height);
  llvm::cantFail(
      llvm::cantFail(StoreReader::open(Folder))
          ->forEachRow([&](size_t Index, llvm::ArrayRef<Verdict> Row) {
            Matches[Index] += Row.vec() == Rows[Index] ? 1 : 2;
          }));
  EXPECT_EQ(Matches, std::vector<int>(Height, 1));
}

TEST_F(Store, ACellThatWasNotRunMakesTheRunIncomplete) {
  Rows[1][2] = Verdict::NotRun;
  save(Sample, Rows);
  Sample.Complete = false;
  expectHolds(Folder, Sample, Rows);
}

TEST_F(Store, ATestThatWasNotAddedMakesTheRunIncomplete) {
  save(Sample, Matrix(Rows.begin(), Rows.end() - 1));
  Sample.Complete = false;
  Sample.Histories.back().Status = {};
  Sample.Histories.back().SetAside = "";
  expectHolds(Folder, Sample, Rows);
}

TEST_F(Store, AKilledRunLeavesTheLastWholeAndTheStoreFree) {
  Results Other = Sample;
  Other.From.Seed = 7;
  EXPECT_EXIT(
      {
        const auto Unfinished = sample::start(Folder, Other, Rows);
        raise(SIGKILL);
      },
      testing::KilledBySignal(SIGKILL), "");
  expectHolds(Folder, Sample, Rows);
  save(Other, Rows);
  expectHolds(Folder, Other, Rows);
}

TEST_F(Store, ASecondRunIsRefusedWhileReadersGoOn) {
  const auto First = sample::start(Folder, Sample, Rows);
  EXPECT_EXIT(_exit(report(StoreWriter::lock(Folder).takeError())),
              testing::ExitedWithCode(2), "is in use by another run");
  expectHolds(Folder, Sample, Rows);
}

TEST_F(Store, AReaderKeepsItsRunWhenAnotherFinishes) {
  const auto Reader = llvm::cantFail(StoreReader::open(Folder));
  Matrix Later = Rows;
  Later[0][0] = Verdict::Crashed;
  save(Sample, Later);
  EXPECT_TRUE(readRows(*Reader) == Rows);
}

TEST_F(Store, RefusesANewerFormat) {
  execute("PRAGMA user_version = 2");
  expectRefused("is from a newer fep");
}

TEST_F(Store, RefusesEveryTruncation) {
  // Nothing is lost with the end of an empty table, so the last has a row.
  Sample.Faults = {{"v1", sample::bits("01100")}};
  save(Sample, Rows);
  const std::string Whole = bytes();
  for (size_t Size = 0; Size < Whole.size(); Size += 2000) {
    overwrite(Whole.substr(0, Size));
    expectRefused("is damaged");
  }
}

TEST_F(Store, RefusesChangedAndLostRows) {
  const std::string Whole = bytes();
  for (const char *Sql :
       {"UPDATE batches SET verdicts = substr(verdicts, 2)",
        "UPDATE mutants SET line = 1", "UPDATE histories SET slot = 0",
        "DELETE FROM histories WHERE position = 2", "DELETE FROM batches",
        "DELETE FROM runs", "DROP TABLE tests", "PRAGMA application_id = 1"}) {
    SCOPED_TRACE(Sql);
    overwrite(Whole);
    execute(Sql);
    expectRefused("is damaged");
  }
}

TEST_F(Store, AFlippedBitIsRefusedOrHarmless) {
  const std::string Whole = bytes();
  std::mt19937 Random(2);
  for (int Round = 0; Round < 300;) {
    std::string Changed = Whole;
    char &Byte = Changed[Random() % Changed.size()];
    // Most zero bytes are unused space.
    if (Byte == 0)
      continue;
    ++Round;
    Byte = static_cast<char>(Byte ^ 1 << Random() % 8);
    overwrite(Changed);
    if (!llvm::errorToBool(StoreReader::open(Folder).takeError()))
      expectHolds(Folder, Sample, Rows);
  }
}

TEST_F(Store, HidesOnlyItsOwnFolderFromGit) {
  EXPECT_TRUE(std::filesystem::exists(Folder + "/.gitignore"));
  llvm::cantFail(StoreWriter::lock(Scratch.path()));
  EXPECT_FALSE(std::filesystem::exists(Scratch.path(".gitignore")));
}

TEST(ContentDigest, DependsOnWhatATestDoesAlone) {
  const uint64_t Digest = contentDigest({"t1", "a b", {"a", "b"}, {}});
  EXPECT_EQ(contentDigest({"t9", "a  'b'", {"a", "b"}, {}}), Digest);
  EXPECT_NE(contentDigest({"t1", "a b", {"ab"}, {}}), Digest);
  EXPECT_NE(contentDigest({"t1", "a b", {"b"}, "a"}), Digest);
}

} // namespace
} // namespace fep
