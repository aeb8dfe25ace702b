#include "exchange/MatrixOutput.h"

#include "support/Csv.h"
#include "support/Table.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

/// Stands for an empty cell in a row of one character a cell.
static constexpr char NoCell = ' ';

using CellFiller =
    llvm::function_ref<llvm::Error(size_t Test, std::string &Cells)>;

static void writeCsvRow(llvm::raw_ostream &OS, const Test &T,
                        llvm::StringRef Cells) {
  std::string Line(2 * Cells.size(), ',');
  char *End = Line.data();
  for (const char Cell : Cells) {
    ++End;
    if (Cell != NoCell)
      *End++ = Cell;
  }
  OS << csvField(T.Name) << llvm::StringRef(Line.data(), End - Line.data())
     << '\n';
}

static llvm::Error writeMatrix(llvm::raw_ostream &OS, Format As,
                               std::vector<std::string> Ids, const Results &Run,
                               CellFiller Fill) {
  std::string Cells(Ids.size(), NoCell);
  const bool Json = As == Format::Json;
  if (Json) {
    OS << R"({"complete":)" << jsonText(Run.Complete) << R"(,"columns":)"
       << jsonText(Ids) << R"(,"rows":[)";
  } else {
    Ids.insert(Ids.begin(), "test");
    Table(Ids).printCsv(OS);
  }

  for (const auto &[Index, T] : llvm::enumerate(Run.Tests)) {
    if (llvm::Error E = Fill(Index, Cells))
      return E;
    if (Json)
      OS << (Index == 0 ? "\n" : ",\n")
         << jsonText(Record{{"test", T.Name}, {"cells", Cells}});
    else
      writeCsvRow(OS, T, Cells);
  }
  if (Json)
    OS << "\n]}\n";
  return llvm::Error::success();
}

/// \p Letters has a cell for each `Verdict`.
static llvm::Error writeMutants(llvm::raw_ostream &OS, Format As,
                                StoreReader &Store, llvm::StringRef Letters) {
  const auto Fill = [&](size_t Test, std::string &Cells) {
    llvm::Expected<llvm::ArrayRef<Verdict>> Row = Store.row(Test);
    if (Row)
      llvm::transform(*Row, Cells.begin(), [Letters](Verdict V) {
        return Letters[static_cast<size_t>(V)];
      });
    return Row.takeError();
  };
  const Results &Run = Store.results();
  std::vector<std::string> Ids;
  for (const Mutant &M : Run.Subject.Mutants)
    Ids.push_back(M.Id);
  return writeMatrix(OS, As, std::move(Ids), Run, Fill);
}

llvm::Error writeKills(llvm::raw_ostream &OS, Format As, StoreReader &Store) {
  return writeMutants(OS, As, Store, " X000111");
}

llvm::Error writeVerdicts(llvm::raw_ostream &OS, Format As,
                          StoreReader &Store) {
  return writeMutants(OS, As, Store, " X000DCT");
}

llvm::Error writeOutcomes(llvm::raw_ostream &OS, Format As,
                          StoreReader &Store) {
  return writeMutants(OS, As, Store, " XBU0DCT");
}

llvm::Error writeCoverage(llvm::raw_ostream &OS, Format As, const Results &Run,
                          llvm::ArrayRef<ComponentRef> Columns) {
  const auto Fill = [&](size_t Test, std::string &Cells) {
    llvm::transform(Columns, Cells.begin(), [&](ComponentRef Which) {
      return Run.Histories[Test].Covered[Which.Kind][Which.Index] ? '1' : '0';
    });
    return llvm::Error::success();
  };
  std::vector<std::string> Ids;
  for (const ComponentRef Which : Columns)
    Ids.push_back(Run.Subject[Which].Id);
  return writeMatrix(OS, As, std::move(Ids), Run, Fill);
}

llvm::Error writeFaults(llvm::raw_ostream &OS, Format As, const Results &Run) {
  const auto Fill = [&](size_t Test, std::string &Cells) {
    llvm::transform(Run.Faults, Cells.begin(),
                    [&](const Fault &F) { return F.Tests[Test] ? '1' : '0'; });
    return llvm::Error::success();
  };
  std::vector<std::string> Names;
  for (const Fault &F : Run.Faults)
    Names.push_back(F.Name);
  return writeMatrix(OS, As, std::move(Names), Run, Fill);
}

} // namespace fep
