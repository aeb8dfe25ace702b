// The files that commands read in place of a store, or beside one: matrices
// and suites.

#ifndef FEP_EXCHANGE_MATRIXINPUT_H
#define FEP_EXCHANGE_MATRIXINPUT_H

#include "model/Test.h"
#include "support/Lines.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

/// The tests that a command knows, numbered in the order they were added.
class TestNames {
public:
  TestNames() = default;
  explicit TestNames(llvm::ArrayRef<Test> Tests);

  /// Returns the number of \p Name, after adding the name if it is new.
  unsigned add(llvm::StringRef Name);
  /// The number of \p Name. The error for an unknown name starts with \p Where,
  /// which names an option or a line of a file.
  llvm::Expected<unsigned> find(llvm::StringRef Name,
                                const std::string &Where) const;
  llvm::Expected<unsigned> find(llvm::StringRef Name, FileLine At) const;

  bool contains(llvm::StringRef Name) const { return Numbers.contains(Name); }
  const std::vector<std::string> &all() const { return Names; }
  size_t size() const { return Names.size(); }
  const std::string &operator[](size_t Number) const { return Names[Number]; }

private:
  std::vector<std::string> Names;
  llvm::StringMap<unsigned> Numbers;
};

using MatrixRowVisitor = llvm::function_ref<llvm::Error(
    FileLine, llvm::StringRef Test, llvm::ArrayRef<Verdict> Cells)>;

/// Reads any matrix that `fep export` writes, and returns the names of its
/// columns. A `1` is read as `Different`, and a `0` as `Survived`.
llvm::Expected<std::vector<std::string>> readMatrix(const std::string &Path,
                                                    MatrixRowVisitor Visit);

struct MatrixColumns {
  std::vector<std::string> Ids;
  /// For each column, a bit for each test, set if the cell is a `1` or a kill.
  std::vector<llvm::BitVector> Tests;
  /// The tests that have a row.
  llvm::BitVector Named;
  bool HasEmptyCell = false;
};

/// Reads a matrix whose rows are tests in \p Known. An unknown test is added to
/// \p Known if \p MayAdd, and is otherwise an error.
llvm::Expected<MatrixColumns> readColumns(const std::string &Path,
                                          TestNames &Known, bool MayAdd);

/// Reads test names, one a line, as a bit for each of \p Known. Blank lines and
/// lines that start with `#` are skipped.
llvm::Expected<llvm::BitVector> readSuite(const std::string &Path,
                                          const TestNames &Known);

} // namespace fep

#endif
