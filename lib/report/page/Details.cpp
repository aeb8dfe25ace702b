#include "report/page/Details.h"

#include "report/text/Advice.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/Support/JSON.h"

namespace fep::page {

/// How many names the lists of all mutants, and of all statements, may have.
static constexpr size_t MutantBudget = 1'000'000, StatementBudget = 300'000;
static constexpr size_t ShortestList = 5;
static constexpr size_t ChangeWidth = 80;

static auto firstOf(const llvm::BitVector &Places, size_t Budget,
                    size_t Lists) {
  llvm::SmallVector<unsigned> First;
  for (const unsigned Place : Places.set_bits()) {
    First.push_back(Place);
    if (First.size() >= std::max(ShortestList, Budget / Lists))
      break;
  }
  return First;
}

namespace {

struct DetailWriter {
  void writeSite(size_t Index);
  void writeTestsOf(size_t Statement);
  void writeMutant(size_t Index);
  void writeEdits(const WrittenChange &Change);
  std::string whyItLives(size_t Index) const;

  llvm::json::OStream &Json;
  const ReportData &From;
  const Layout &Parts;
  const Witnesses &Seen;
  const TablesByStatement &Decisions;
};

} // namespace

std::string DetailWriter::whyItLives(size_t Index) const {
  if (From.Alike.isProven(Index))
    return proofText(From.Alike.proofOf(Index)).str();
  if (const Suggestion *Found = From.Run.suggestionFor(Index);
      Found && From.Living[Index])
    return "To do: " + suggestionText(*Found);
  if (const Mark *Marked = From.Alike.markOn(Index))
    return "It is marked as equivalent" +
           (Marked->Reason.empty() ? "." : ": " + printable(Marked->Reason));
  if (const MutantKind Kind = From.Subject.Mutants[Index].Kind;
      Kind != MutantKind::None && From.Living[Index])
    return sentence(kindAdvice(Kind).str());
  return survivalReason(Index, From.Counts).str();
}

void DetailWriter::writeEdits(const WrittenChange &Change) {
  const std::optional<ShownText> &Source =
      Parts.Files[Parts.fileAt(Change.Where)].Source;
  if (!Source)
    return;
  const auto Shown = [&](size_t Offset) {
    return Source->Offsets[std::min(Offset, Source->Offsets.size() - 1)];
  };
  for (const TextEdit &Edit : Change.Edits)
    Json.array([&] {
      Json.value(Shown(Edit.Offset));
      Json.value(Shown(Edit.Offset + Edit.Length));
      Json.value(ShownText(Edit.Text).Text);
    });
}

void DetailWriter::writeMutant(size_t Index) {
  const Mutant &M = From.Subject.Mutants[Index];
  const Fate Own = From.Counts.fate(Index);
  const Trials Cells = From.Counts.trials(Index);
  const llvm::BitVector &Places = Seen.OfMutant[Index];
  Json.attribute("id", printable(M.Id));
  Json.attribute("operator", printable(M.Operator));
  Json.attribute("original", clipped(M.Original, ChangeWidth));
  Json.attribute("replacement", clipped(M.Replacement, ChangeWidth));
  const WrittenChange Change = M.shown();
  Json.attribute("file", Parts.fileAt(Change.Where));
  if (M.Kind != MutantKind::None)
    Json.attribute("kind", name(M.Kind));
  Json.attributeArray("edits", [&] { writeEdits(Change); });
  Json.attribute("fate", name(Own));
  Json.attribute("verdict", verdictName(From.Counts.furthest(Index)));
  Json.attribute("runs", Cells.Runs);
  if (From.Counts.knowsInfections())
    Json.attribute("infections", Cells.Infections);
  Json.attribute("witnesses", Places.count());
  Json.attributeArray("tests", [&] {
    for (const unsigned Place :
         firstOf(Places, MutantBudget, Seen.OfMutant.size()))
      Json.value(Seen.Tests[Place]);
  });
  if (Own != Fate::Killed)
    Json.attribute("why", whyItLives(Index));
  if (const size_t First = From.Alike.firstAlike(Index); First != Index)
    Json.attribute("sameAs", printable(From.Subject.Mutants[First].Id));
}

void DetailWriter::writeTestsOf(size_t Statement) {
  for (const unsigned Place : firstOf(Seen.OfStatement[Statement],
                                      StatementBudget, Seen.OfStatement.size()))
    Json.array([&] {
      Json.value(Seen.Tests[Place]);
      Json.value(
          llvm::count_if(Parts.Sites[Statement].Mutants, [&](size_t Mutant) {
            return Seen.Kills[Place][Mutant];
          }));
    });
}

void DetailWriter::writeSite(size_t Index) {
  Json.attributeArray("tests", [&] {
    if (Index < Seen.OfStatement.size())
      writeTestsOf(Index);
  });
  if (const auto Own = Decisions.find(Index); Own != Decisions.end())
    Json.attributeArray("decisions", [&] {
      for (const TruthTable &Each : Own->second)
        Json.rawValue(jsonText(
            DecisionTable(Each, From.Subject, From.Counts, From.Excluded)
                .record(From.Subject)));
    });
  Json.attributeArray("mutants", [&] {
    for (const size_t Mutant : Parts.Sites[Index].Mutants)
      Json.object([&] { writeMutant(Mutant); });
  });
}

std::string detailsJson(llvm::ArrayRef<size_t> Sites, const ReportData &From,
                        const Layout &Parts, const Witnesses &Seen,
                        const TablesByStatement &Decisions) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS.SetBuffered();
  llvm::json::OStream Json(OS);
  DetailWriter Writer = {Json, From, Parts, Seen, Decisions};
  Json.array([&] {
    for (const size_t Site : Sites)
      Json.object([&] { Writer.writeSite(Site); });
  });
  OS.flush();
  return Text;
}

} // namespace fep::page
