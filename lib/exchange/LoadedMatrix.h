// A whole matrix as it was read, before its tests are matched with a store's.
// Rows are kept compressed, since a kill matrix can have billions of cells.

#ifndef FEP_EXCHANGE_LOADEDMATRIX_H
#define FEP_EXCHANGE_LOADEDMATRIX_H

#include "model/Results.h"
#include "support/Lines.h"

namespace fep {

struct LoadedMatrix {
  struct Row {
    std::string Test;
    /// The row's line number in the file, or 0.
    size_t Line = 0;
    /// The test's line of its pool, if the file gives it.
    std::optional<std::string> Command = {};
    std::string Frame = {};
  };

  std::string Path;
  std::vector<std::string> Columns = {};
  /// No two rows are for the same test.
  std::vector<Row> Rows = {};

  void add(Row New, llvm::ArrayRef<Verdict> Cells);
  void add(Row New, const llvm::BitVector &Bits);
  std::vector<Verdict> cells(const Row &R) const;
  /// The row as a bit for each column. Fails unless each cell says yes or no.
  llvm::Expected<llvm::BitVector> bits(const Row &R) const;

  /// The row for each test of \p Run. If \p Run has no tests yet, it gets this
  /// matrix's. Only a test that is set aside may lack a row, and it gets null.
  llvm::Expected<std::vector<const Row *>> match(Results &Run) const;
};

/// Reads a whole file as `readMatrix` does. Fails unless each column has a name
/// of its own.
llvm::Expected<LoadedMatrix> loadMatrix(const std::string &Path);

} // namespace fep

#endif
