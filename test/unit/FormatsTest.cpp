#include "report/formats/Formats.h"
#include "SampleRun.h"
#include "report/formats/DistinctNames.h"
#include "report/formats/Positions.h"
#include "support/ScratchFolder.h"
#include "llvm/Support/JSON.h"
#include <gtest/gtest.h>

namespace fep {
namespace {

using llvm::json::Array;

/// The mutants of the sample run's Stryker report.
Array strykerMutants(uint64_t ListBytes) {
  const ScratchFolder Scratch = llvm::cantFail(ScratchFolder::create());
  const Results Run = sample::results();
  const sample::Matrix Rows = sample::verdicts();
  llvm::cantFail(sample::start(Scratch.path(), Run, Rows)->finish({}));
  const auto Store = llvm::cantFail(StoreReader::open(Scratch.path()));
  Tally Counts(Store->results());
  for (const auto &[Past, Row] : llvm::zip_equal(Run.Histories, Rows))
    Counts.add(Past, Row, {});
  const Equivalents Alike;
  const Infeasibles Excluded;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::cantFail(writeStryker(
      OS, {*Store, Counts, Alike, Excluded, Scratch.path(), "1"}, ListBytes));
  return *llvm::cantFail(llvm::json::parse(Text))
              .getAsObject()
              ->getObject("files")
              ->getObject("clamp.c")
              ->getArray("mutants");
}

TEST(Stryker, GivesEachFateItsStatus) {
  std::vector<std::string> Statuses;
  for (const llvm::json::Value &Each : strykerMutants(StrykerListBytes))
    Statuses.push_back(
        Each.getAsObject()->getString("status").value_or("").str());
  EXPECT_EQ(Statuses, (std::vector<std::string>{"Survived", "Survived",
                                                "Killed", "Killed", "Timeout",
                                                "NoCoverage", "Killed"}));
}

TEST(Stryker, KeepsFirstKillersWhereListsAreTooLong) {
  const llvm::json::Object Whole =
      *strykerMutants(StrykerListBytes)[2].getAsObject();
  EXPECT_EQ(*Whole.getArray("coveredBy"), (Array{"t1", "t2", "t3", "t4"}));
  EXPECT_EQ(*Whole.getArray("killedBy"), (Array{"t1", "t2", "t4"}));
  const llvm::json::Object Cut = *strykerMutants(10)[2].getAsObject();
  EXPECT_EQ(Cut.get("coveredBy"), nullptr);
  EXPECT_EQ(*Cut.getArray("killedBy"), Array{"t1"});
}

TEST(DistinctNames, NeverTakesANameThatNeedsNoChange) {
  std::vector<fep::Test> Tests;
  for (const char *Name : {"A", "a", "a_2", "B"})
    Tests.emplace_back().Name = Name;
  EXPECT_EQ(
      distinctNames(Tests, [](llvm::StringRef Name) { return Name.lower(); }),
      (std::vector<std::string>{"a_3", "a", "a_2", "b"}));
}

TEST(Positions, CountAsEditorsDo) {
  const llvm::StringRef Text = "\xEF\xBB\xBFx\r\n\xF0\x9F\x98\x80y\rz";
  const Positions In(Text);
  const auto At = [&](char C) {
    const Position Place = In.at(Text.find(C));
    return std::pair<int, int>(Place.Line, Place.Column);
  };
  EXPECT_EQ(At('x'), std::pair(1, 1));
  EXPECT_EQ(At('y'), std::pair(2, 3));
  EXPECT_EQ(At('z'), std::pair(3, 1));
  EXPECT_EQ(In.shown(), "x\r\n\xF0\x9F\x98\x80y\nz");
}

} // namespace
} // namespace fep
