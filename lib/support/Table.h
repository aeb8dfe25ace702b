// Results as records and tables, and their text, JSON and CSV forms.
//
// Strings hold the user's bytes. Each form makes them safe in its own way: text
// escapes control characters, JSON replaces what is not UTF-8, and CSV keeps a
// spreadsheet from running them.

#ifndef FEP_SUPPORT_TABLE_H
#define FEP_SUPPORT_TABLE_H

#include "support/Counts.h"
#include "support/Format.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fep {

struct Field;
/// Named values, printed in this order.
using Record = std::vector<Field>;

/// Null, a truth value, a number, a string, a list or a record.
struct Value {
  using List = std::vector<Value>;

  // These constructors need `Field` to be a complete type, so they are defined
  // after it.
  Value();
  template <std::integral T> Value(T NumberOrTruth);
  Value(double Number);
  Value(std::string Text);
  Value(llvm::StringRef Text);
  Value(const char *Text);
  Value(const std::vector<std::string> &Texts);
  Value(List Items);
  Value(Record Fields);
  template <typename T> Value(const std::optional<T> &Maybe);

  std::variant<std::monostate, bool, int64_t, double, std::string, List, Record>
      Data;
};

struct Field {
  std::string Name;
  Value Content;
};

template <std::integral T> Value::Value(T NumberOrTruth) {
  if constexpr (std::same_as<T, bool>)
    Data = NumberOrTruth;
  else
    Data = static_cast<int64_t>(NumberOrTruth);
}

template <typename T>
Value::Value(const std::optional<T> &Maybe)
    : Value(Maybe ? Value(*Maybe) : Value()) {}

template <typename Key, const auto &Names>
Record countsRecord(const CountsBy<Key, Names> &Counts) {
  Record Fields;
  for (size_t I = 0; I < Names.size(); ++I)
    Fields.push_back({Names[I], Counts.Items[I]});
  return Fields;
}

/// Rows of null, truth values, numbers and strings under named columns.
class Table {
public:
  explicit Table(std::vector<std::string> Columns)
      : Columns(std::move(Columns)) {}

  /// \p Row has one value for each column.
  void add(Value::List Row);

  llvm::ArrayRef<std::string> columns() const { return Columns; }
  llvm::ArrayRef<Value::List> rows() const { return Rows; }
  Record record(size_t Row) const;
  /// A list with one record for each row, to use as a field of a larger result.
  Value records() const;

  /// Prints aligned columns under a header. Numbers are aligned to the right,
  /// and null is `-`.
  void printText(llvm::raw_ostream &OS) const;
  void printCsv(llvm::raw_ostream &OS) const;
  /// In JSON, the table is the only field of a record, under \p Name.
  void print(llvm::raw_ostream &OS, Format As, llvm::StringRef Name) const;

private:
  std::vector<std::string> Columns;
  std::vector<Value::List> Rows;
};

/// Returns \p Text with U+FFFD in place of whatever is not UTF-8, as JSON
/// requires.
std::string asUtf8(llvm::StringRef Text);

void printJson(llvm::raw_ostream &OS, const Record &Fields);
/// \p V as JSON, on one line.
std::string jsonText(const Value &V);

/// Prints one record. As text it has a line for each field; as CSV, a header
/// and one row. Text and CSV leave out the fields that are lists or records.
void printRecord(llvm::raw_ostream &OS, Format As, const Record &Fields);

} // namespace fep

#endif
