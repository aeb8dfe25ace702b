// The mutation testing report of the Stryker project, schema version 2.

#include "report/formats/DistinctNames.h"
#include "report/formats/Formats.h"
#include "report/formats/Positions.h"
#include "report/text/Diff.h"
#include "results/Wording.h"
#include "support/Error.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include <fmt/core.h>

namespace fep {

namespace {

class StrykerWriter {
public:
  StrykerWriter(llvm::raw_ostream &OS, const ReportData &From)
      : Json(OS), From(From), Ids(distinctNames(From.Run.Tests, printable)),
        Covering(From.Subject.Mutants.size()), Killing(Covering.size()) {}

  /// Turns the rows of the matrix into each mutant's lists.
  llvm::Error readLists(uint64_t ListBytes);
  void write();

private:
  void put(llvm::StringRef Name, const Value &Content) {
    Json.attributeBegin(Name);
    Json.rawValue(jsonText(Content));
    Json.attributeEnd();
  }
  void putTests(llvm::StringRef Name, std::vector<uint32_t> Tests);
  void writeMutant(size_t Index, const SourceFile &File, const Positions &In);
  std::pair<const char *, std::string> status(size_t Index) const;
  Record testFiles() const;

  llvm::json::OStream Json;
  const ReportData &From;
  std::vector<std::string> Ids;
  /// The tests that cover and that kill each mutant, in no order.
  std::vector<std::vector<uint32_t>> Covering, Killing;
  /// The mutants with a kill that is no timeout.
  llvm::BitVector Fails = llvm::BitVector(Covering.size());
  bool HasWholeLists = true;
};

} // namespace

llvm::Error StrykerWriter::readLists(uint64_t ListBytes) {
  uint64_t Bytes = 0;
  if (llvm::Error E =
          From.Store.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            constexpr size_t QuotesAndComma = 3;
            Bytes +=
                (Ids[Test].size() + QuotesAndComma) *
                (llvm::count_if(Row, isExecuted) + llvm::count_if(Row, isKill));
          }))
    return E;
  HasWholeLists = Bytes <= ListBytes;
  if (!HasWholeLists)
    warn(fmt::format("the Stryker report names only each mutant's first "
                     "killer: all its tests would take {} MB, which no viewer "
                     "can open",
                     grouped(Bytes / 1'000'000)),
         {"'fep export kills' has every cell"});
  return From.Store.forEachRow([&](uint32_t Test, llvm::ArrayRef<Verdict> Row) {
    for (const auto &[Mutant, Cell] : llvm::enumerate(Row)) {
      if (HasWholeLists && isExecuted(Cell))
        Covering[Mutant].push_back(Test);
      if (!isKill(Cell))
        continue;
      if (HasWholeLists || Killing[Mutant].empty())
        Killing[Mutant].push_back(Test);
      else
        Killing[Mutant].front() = std::min(Killing[Mutant].front(), Test);
      if (Cell != Verdict::TimedOut)
        Fails.set(Mutant);
    }
  });
}

void StrykerWriter::putTests(llvm::StringRef Name,
                             std::vector<uint32_t> Tests) {
  llvm::sort(Tests);
  Json.attributeArray(Name, [&] {
    for (const uint32_t Test : Tests)
      Json.value(llvm::StringRef(Ids[Test]));
  });
}

/// The mutant's status in Stryker's words, and the reason for it. Viewers score
/// neither `Ignored` nor `Pending`.
std::pair<const char *, std::string> StrykerWriter::status(size_t Index) const {
  switch (From.Counts.fate(Index)) {
  case Fate::Killed:
    return {Fails[Index] ? "Killed" : "Timeout", ""};
  case Fate::Survived:
    return {"Survived", survivalReason(Index, From.Counts).str()};
  case Fate::Uncovered:
    return {"NoCoverage", ""};
  case Fate::NotRun:
    return {"Pending", "The run is incomplete."};
  case Fate::Equivalent:
    const Mark *Marked = From.Alike.markOn(Index);
    return {"Ignored", Marked == nullptr
                           ? "Equivalent: it compiles to the original's code."
                       : Marked->Reason.empty()
                           ? "Marked as equivalent."
                           : "Marked as equivalent: " + Marked->Reason};
  }
  llvm_unreachable("unknown fate");
}

void StrykerWriter::writeMutant(size_t Index, const SourceFile &File,
                                const Positions &In) {
  const auto At = [&](size_t Offset) {
    const Position Place = In.at(Offset);
    return Record{{"line", Place.Line}, {"column", Place.Column}};
  };
  const Mutant &M = From.Subject.Mutants[Index];
  // A viewer shows a mutant in the file of its statement.
  const bool IsWrittenHere = M.Written && M.Written->Macro.empty() &&
                             M.Written->Where.File == File.Path;
  const TextEdit Edit =
      joinEdits(File.Text, IsWrittenHere ? M.shown().Edits : M.Edits);
  const auto [Status, Reason] = status(Index);
  put("id", M.Id);
  put("mutatorName", M.Operator);
  put("description", changeText(M, ScreenWidth));
  put("location", Record{{"start", At(Edit.Offset)},
                         {"end", At(Edit.Offset + Edit.Length)}});
  put("replacement", Edit.Text);
  put("status", Status);
  if (!Reason.empty())
    put("statusReason", Reason);
  if (HasWholeLists)
    putTests("coveredBy", std::move(Covering[Index]));
  putTests("killedBy", std::move(Killing[Index]));
}

/// Viewers group tests by a file's name: the pool's, or else the program's.
Record StrykerWriter::testFiles() const {
  std::map<std::string, Value::List> Groups;
  for (const auto &[Index, T] : llvm::enumerate(From.Run.Tests))
    if (From.Run.takesPart(Index))
      Groups[From.Run.From.Pool.empty() ? Ids[T.CaseOf.value_or(Index)]
                                        : From.Run.From.Pool]
          .emplace_back(Record{{"id", Ids[Index]}, {"name", T.Name}});
  Record Files;
  for (auto &[Name, Tests] : Groups)
    Files.push_back({Name, Record{{"tests", std::move(Tests)}}});
  return Files;
}

void StrykerWriter::write() {
  std::map<llvm::StringRef, std::vector<size_t>> ByFile;
  for (const auto &[Index, M] : llvm::enumerate(From.Subject.Mutants))
    ByFile[M.Where.File].push_back(Index);
  Json.objectBegin();
  put("schemaVersion", "2");
  // The thresholds only colour the score. These values are the viewers'
  // defaults.
  put("thresholds", Record{{"high", 80}, {"low", 60}});
  put("framework", Record{{"name", "fep"}, {"version", From.Version}});
  put("projectRoot", From.Root);
  put("config", Record{{"operators", From.Run.From.Operators},
                       {"complete", From.Run.Complete},
                       {"whole_lists", HasWholeLists},
                       {"notices", From.notices()}});
  put("testFiles", testFiles());
  Json.attributeObject("files", [&] {
    for (const auto &[Path, Mutants] : ByFile) {
      const SourceFile &File = *From.Subject.file(Path);
      const Positions In(File.Text);
      Json.attributeObject(printable(Path), [&] {
        put("language", "c");
        put("source", In.shown());
        Json.attributeArray("mutants", [&] {
          for (const size_t Index : Mutants)
            Json.object([&] { writeMutant(Index, File, In); });
        });
      });
    }
  });
  Json.objectEnd();
}

llvm::Error writeStryker(llvm::raw_ostream &OS, const ReportData &From,
                         uint64_t ListBytes) {
  if (From.Subject.Mutants.empty())
    return badInput("a Stryker report needs mutants, and these results have "
                    "none",
                    {"use 'fep run', or write --lcov for coverage alone"});
  if (llvm::any_of(From.Subject.Mutants, [&](const Mutant &M) {
        return M.Edits.empty() || From.Subject.file(M.Where.File) == nullptr;
      }))
    return badInput("a Stryker report needs each mutant's source, which "
                    "imported matrices lack",
                    {"use 'fep run', or import a bundle"});
  StrykerWriter Writer(OS, From);
  if (llvm::Error E = Writer.readLists(ListBytes))
    return E;
  Writer.write();
  OS << '\n';
  return llvm::Error::success();
}

} // namespace fep
