#include "exchange/LoadedMatrix.h"

#include "exchange/MatrixInput.h"
#include "store/Encoding.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <fmt/core.h>

namespace fep {

void LoadedMatrix::add(Row New, llvm::ArrayRef<Verdict> Cells) {
  std::string Packed;
  store::appendPackedRow(Cells, Packed);
  New.Frame = store::compress(Packed);
  Rows.push_back(std::move(New));
}

void LoadedMatrix::add(Row New, const llvm::BitVector &Bits) {
  std::vector Cells(Columns.size(), Verdict::Survived);
  for (const unsigned Column : Bits.set_bits())
    Cells[Column] = Verdict::Different;
  add(std::move(New), Cells);
}

std::vector<Verdict> LoadedMatrix::cells(const Row &R) const {
  std::vector<Verdict> Cells(Columns.size());
  std::string Packed;
  [[maybe_unused]] const bool IsWhole =
      store::decompress(R.Frame, store::packedRowSize(Cells.size()), Packed) &&
      store::unpackRow(Packed, Cells);
  assert(IsWhole);
  return Cells;
}

llvm::Expected<llvm::BitVector> LoadedMatrix::bits(const Row &R) const {
  llvm::BitVector Bits;
  for (const Verdict Cell : cells(R)) {
    // People write X for yes, and leave out both no and what they do not know.
    if (Cell < Verdict::Survived)
      return FileLine{Path, R.Line}.error(
          fmt::format("the cell of test '{}' in column '{}' is not 1 or 0",
                      printable(R.Test), printable(Columns[Bits.size()])),
          "in a matrix of coverage or faults, give every cell as 1 or 0");
    Bits.push_back(isKill(Cell));
  }
  return Bits;
}

static void adoptTests(llvm::ArrayRef<LoadedMatrix::Row> Rows, Results &Run) {
  for (const LoadedMatrix::Row &R : Rows) {
    Test &T = Run.Tests.emplace_back();
    T.Name = R.Test;
    // It is known by its name, as a project's test is.
    T.Command.Executable = R.Test;
  }
  Run.Histories.resize(Rows.size());
  if (const llvm::StringRef Last = Rows.back().Test;
      llvm::is_contained({"total", "totals", "sum"}, Last.lower()))
    warn(fmt::format("the last row, '{}', is taken for a test", Last.str()),
         {"if it adds up the others, delete it"});
}

llvm::Expected<std::vector<const LoadedMatrix::Row *>>
LoadedMatrix::match(Results &Run) const {
  if (Run.Tests.empty())
    adoptTests(Rows, Run);
  const TestNames Known(Run.Tests);
  std::vector<const Row *> Matched(Known.size());
  for (const Row &R : Rows) {
    llvm::Expected<unsigned> Test = Known.find(R.Test, FileLine{Path, R.Line});
    if (!Test)
      return Test.takeError();
    Matched[*Test] = &R;
  }
  for (const auto &[Test, R] : llvm::enumerate(Matched))
    if (!R && Run.takesPart(Test))
      return badInput(fmt::format("'{}' has nothing on test '{}'", Path,
                                  printable(Known[Test])),
                      {"the files of one store must have the same tests"});
  return Matched;
}

llvm::Expected<LoadedMatrix> loadMatrix(const std::string &Path) {
  LoadedMatrix Read = {Path};
  const auto OnRow = [&](FileLine At, llvm::StringRef Test,
                         llvm::ArrayRef<Verdict> Cells) {
    Read.add({Test.str(), At.Number}, Cells);
    return llvm::Error::success();
  };
  if (llvm::Error E = readMatrix(Path, OnRow).moveInto(Read.Columns))
    return E;
  llvm::StringSet Seen;
  for (const auto &[Index, Name] : llvm::enumerate(Read.Columns))
    if (Name.empty() || !Seen.insert(Name).second)
      return badInput(fmt::format("column {} of '{}' has {}", Index + 2, Path,
                                  Name.empty() ? "no name"
                                               : "the name of another, '" +
                                                     printable(Name) + "'"),
                      {"give each column a name of its own in the header"});
  return Read;
}

} // namespace fep
