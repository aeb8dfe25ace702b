#include "store/Database.h"

#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"
#include <bit>
#include <fmt/core.h>
#include <sqlite3.h>

namespace fep::store {

/// "FEPS" in ASCII.
static constexpr int64_t ApplicationId = 0x46455053;
static constexpr int KeyColumns = 2;

static int64_t checksum(RowKey Key, llvm::ArrayRef<Datum> Row) {
  llvm::SmallVector<llvm::support::ulittle64_t, 32> Words;
  Words.emplace_back(Key.Run);
  Words.emplace_back(Key.Position);
  for (const Datum &D : Row) {
    if (const auto *Whole = std::get_if<int64_t>(&D))
      Words.emplace_back(*Whole);
    else if (const auto *Real = std::get_if<double>(&D))
      Words.emplace_back(std::bit_cast<uint64_t>(*Real));
    else if (const auto *Bytes = std::get_if<std::string>(&D))
      Words.emplace_back(llvm::xxh3_64bits(*Bytes));
    else
      Words.emplace_back(UINT64_MAX);
  }
  return static_cast<int64_t>(llvm::xxh3_64bits(llvm::ArrayRef(
      reinterpret_cast<const uint8_t *>(Words.data()), Words.size_in_bytes())));
}

/// \p D must outlive the query's next step.
static int bind(sqlite3_stmt *Query, int Index, const Datum &D) {
  if (const auto *Whole = std::get_if<int64_t>(&D))
    return sqlite3_bind_int64(Query, Index, *Whole);
  if (const auto *Real = std::get_if<double>(&D))
    return sqlite3_bind_double(Query, Index, *Real);
  const auto *Bytes = std::get_if<std::string>(&D);
  if (Bytes == nullptr)
    return sqlite3_bind_null(Query, Index);
  if (llvm::json::isUTF8(*Bytes) && Bytes->find('\0') == std::string::npos)
    return sqlite3_bind_text64(Query, Index, Bytes->data(), Bytes->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  return sqlite3_bind_blob64(Query, Index, Bytes->data(), Bytes->size(),
                             SQLITE_STATIC);
}

static Datum column(sqlite3_stmt *Query, int Index) {
  switch (sqlite3_column_type(Query, Index)) {
  case SQLITE_NULL:
    return {};
  case SQLITE_INTEGER:
    return static_cast<int64_t>(sqlite3_column_int64(Query, Index));
  case SQLITE_FLOAT:
    return sqlite3_column_double(Query, Index);
  default:
    const auto *Bytes =
        static_cast<const char *>(sqlite3_column_blob(Query, Index));
    return llvm::StringRef(Bytes, sqlite3_column_bytes(Query, Index)).str();
  }
}

static std::string columnList(const TableShape &Table) {
  return "run, position, " + llvm::join(Table.Columns, ", ") + ", checksum";
}

void Database::Closer::operator()(sqlite3 *Handle) const {
  sqlite3_close_v2(Handle);
}

void Database::Closer::operator()(sqlite3_stmt *Handle) const {
  sqlite3_finalize(Handle);
}

llvm::Error Database::damaged(const std::string &Detail) const {
  return badInput(
      fmt::format("the store '{}' is damaged: {}", Path, Detail),
      {"restore it from a copy, or delete that file and repeat 'fep run'"});
}

llvm::Error Database::lastError() const {
  const std::string Reason = sqlite3_errmsg(Connection.get());
  // Our SQL is fixed, so it is in error only where a table or column is gone.
  if (llvm::is_contained({SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR},
                         sqlite3_errcode(Connection.get())))
    return damaged(Reason);
  return badInput(fmt::format("cannot use the store '{}': {}", Path, Reason),
                  {"check its permissions and the free space on its disk, or "
                   "name another folder with --store"});
}

llvm::Error Database::connect(int Flags) {
  // SQLite would read a relative path that starts with `file:` as a URI.
  const std::string Plain = Path.starts_with('/') ? Path : "./" + Path;
  sqlite3 *Handle = nullptr;
  const int Status = sqlite3_open_v2(Plain.c_str(), &Handle,
                                     Flags | SQLITE_OPEN_NOMUTEX, nullptr);
  Connection.reset(Handle);
  return Status == SQLITE_OK ? llvm::Error::success() : lastError();
}

llvm::Error Database::execute(const std::string &Sql) {
  if (sqlite3_exec(Connection.get(), Sql.c_str(), nullptr, nullptr, nullptr) !=
      SQLITE_OK)
    return lastError();
  return llvm::Error::success();
}

llvm::Expected<Database::Query> Database::prepare(const std::string &Sql) {
  sqlite3_stmt *Handle = nullptr;
  if (sqlite3_prepare_v2(Connection.get(), Sql.c_str(), -1, &Handle, nullptr) !=
      SQLITE_OK)
    return lastError();
  return Query(Handle);
}

llvm::Expected<int64_t> Database::pragma(const std::string &Name) {
  llvm::Expected<Query> Read = prepare("PRAGMA " + Name);
  if (!Read)
    return Read.takeError();
  if (sqlite3_step(Read->get()) != SQLITE_ROW)
    return lastError();
  return sqlite3_column_int64(Read->get(), 0);
}

llvm::Expected<Database> Database::create(const std::string &Path,
                                          llvm::ArrayRef<TableShape> Tables) {
  Database File(Path);
  if (llvm::Error E = File.connect(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE))
    return E;
  std::string Sql =
      fmt::format("BEGIN; PRAGMA application_id={}; PRAGMA user_version={};",
                  ApplicationId, FormatVersion);
  for (const TableShape &Table : Tables)
    Sql += fmt::format("DROP TABLE IF EXISTS {0};"
                       "CREATE TABLE {0} ({1}, PRIMARY KEY (run, position));",
                       Table.Name, columnList(Table));
  if (llvm::Error E = File.execute(Sql))
    return E;

  for (const TableShape &Table : Tables) {
    const std::vector<llvm::StringRef> Marks(Table.Columns.size(), "?");
    llvm::Expected<Query> Insert =
        File.prepare(fmt::format("REPLACE INTO {} VALUES (?, ?, {}, ?)",
                                 Table.Name, llvm::join(Marks, ", ")));
    if (!Insert)
      return Insert.takeError();
    File.Inserts[Table.Name] = std::move(*Insert);
  }
  return File;
}

llvm::Expected<Database> Database::open(const std::string &Path,
                                        bool WasCutOff) {
  Database File(Path);
  if (llvm::Error E = File.connect(WasCutOff ? SQLITE_OPEN_READWRITE
                                             : SQLITE_OPEN_READONLY))
    return E;
  int64_t Id = 0;
  int64_t Version = 0;
  if (llvm::Error E = File.pragma("application_id").moveInto(Id))
    return E;
  if (llvm::Error E = File.pragma("user_version").moveInto(Version))
    return E;
  if (Id != ApplicationId || Version < 1)
    return File.damaged("it does not start as a fep store does");
  if (Version > FormatVersion)
    return badInput(
        fmt::format("the store '{}' is from a newer fep: its format is {}, and "
                    "this release reads up to {}",
                    Path, Version, FormatVersion),
        {"upgrade fep, or name another folder with --store"});
  return File;
}

llvm::Error Database::put(const TableShape &Table, RowKey Key,
                          llvm::ArrayRef<Datum> Row) {
  sqlite3_stmt *Insert = Inserts.at(Table.Name).get();
  sqlite3_reset(Insert);
  int Index = 0;
  sqlite3_bind_int64(Insert, ++Index, Key.Run);
  sqlite3_bind_int64(Insert, ++Index, Key.Position);
  for (const Datum &D : Row)
    if (bind(Insert, ++Index, D) != SQLITE_OK)
      return lastError();
  sqlite3_bind_int64(Insert, ++Index, checksum(Key, Row));
  return sqlite3_step(Insert) == SQLITE_DONE ? llvm::Error::success()
                                             : lastError();
}

llvm::Error Database::removeRows(const TableShape &Table) {
  return execute("DELETE FROM " + Table.Name);
}

llvm::Error Database::commit() { return execute("COMMIT; BEGIN"); }

llvm::Error Database::compact() { return execute("COMMIT; VACUUM"); }

llvm::Expected<bool> Database::has(const TableShape &Table) {
  llvm::Expected<Query> Columns =
      prepare(fmt::format("PRAGMA table_info({})", Table.Name));
  if (!Columns)
    return Columns.takeError();
  const int Status = sqlite3_step(Columns->get());
  if (Status != SQLITE_ROW && Status != SQLITE_DONE)
    return lastError();
  return Status == SQLITE_ROW;
}

llvm::Error Database::scan(const TableShape &Table, RowKey First, RowKey Last,
                           RowReader Read) {
  llvm::Expected<Query> Prepared = prepare(
      fmt::format("SELECT {} FROM {} WHERE (run, position) BETWEEN ({}, {}) "
                  "AND ({}, {}) ORDER BY run, position",
                  columnList(Table), Table.Name, First.Run, First.Position,
                  Last.Run, Last.Position));
  if (!Prepared)
    return Prepared.takeError();
  sqlite3_stmt *Select = Prepared->get();
  std::vector<Datum> Row(Table.Columns.size());
  int Status = 0;
  while ((Status = sqlite3_step(Select)) == SQLITE_ROW) {
    const RowKey Key = {sqlite3_column_int64(Select, 0),
                        sqlite3_column_int64(Select, 1)};
    int Index = KeyColumns;
    for (Datum &D : Row)
      D = column(Select, Index++);
    if (sqlite3_column_int64(Select, Index) != checksum(Key, Row) ||
        !Read(Key, Row))
      return damaged(fmt::format("row {} of '{}' is not as it was written",
                                 Key.Position, Table.Name));
  }
  return Status == SQLITE_DONE ? llvm::Error::success() : lastError();
}

} // namespace fep::store
