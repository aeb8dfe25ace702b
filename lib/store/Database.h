// The SQLite file under the store: tables of checksummed rows.
//
// Every table has the key (run, position), then its own columns, then a
// checksum of them all. SQLite has no checksums of its own, and would hand back
// a flipped bit as a result.

#ifndef FEP_STORE_DATABASE_H
#define FEP_STORE_DATABASE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace fep::store {

/// Raised by every change that an earlier release could misread.
inline constexpr int64_t FormatVersion = 1;

/// What one column of one row holds.
using Datum = std::variant<std::monostate, int64_t, double, std::string>;

struct TableShape {
  std::string Name;
  std::vector<std::string> Columns;
};

struct RowKey {
  int64_t Run = 0;
  int64_t Position = 0;
};

class Database {
public:
  /// Returns false if the row makes no sense.
  using RowReader =
      llvm::function_ref<bool(RowKey, llvm::MutableArrayRef<Datum>)>;

  /// Makes \p Tables anew and empty, and opens a transaction. \p Path is a new
  /// file, or a store whose other tables stay as they are.
  static llvm::Expected<Database> create(const std::string &Path,
                                         llvm::ArrayRef<TableShape> Tables);
  /// Opens a file to read, if it is a store in a format that we know. With
  /// \p WasCutOff, any unfinished transaction is rolled back first, which
  /// writes to the file.
  static llvm::Expected<Database> open(const std::string &Path,
                                       bool WasCutOff = false);

  /// Adds a row, or replaces the one that has this key.
  llvm::Error put(const TableShape &Table, RowKey Key,
                  llvm::ArrayRef<Datum> Row);
  llvm::Error removeRows(const TableShape &Table);
  /// Writes to disk all rows that were put, and opens the next transaction.
  llvm::Error commit();
  /// Commits for the last time, and leaves no trace of rows that were replaced.
  llvm::Error compact();

  llvm::Expected<bool> has(const TableShape &Table);
  /// Reads the rows from \p First to \p Last, in order.
  llvm::Error scan(const TableShape &Table, RowKey First, RowKey Last,
                   RowReader Read);

  /// The error for a file that does not hold what was written.
  llvm::Error damaged(const std::string &Detail) const;

private:
  struct Closer {
    void operator()(sqlite3 *Handle) const;
    void operator()(sqlite3_stmt *Handle) const;
  };
  using Query = std::unique_ptr<sqlite3_stmt, Closer>;

  explicit Database(std::string Path) : Path(std::move(Path)) {}
  llvm::Error connect(int Flags);
  llvm::Error execute(const std::string &Sql);
  llvm::Expected<Query> prepare(const std::string &Sql);
  llvm::Expected<int64_t> pragma(const std::string &Name);
  llvm::Error lastError() const;

  std::string Path;
  std::unique_ptr<sqlite3, Closer> Connection;
  /// The prepared statement that inserts a row, by the name of its table.
  llvm::StringMap<Query> Inserts;
};

} // namespace fep::store

#endif
