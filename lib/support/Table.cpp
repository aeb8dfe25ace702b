#include "support/Table.h"

#include "support/Csv.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include <fmt/core.h>

namespace fep {

Value::Value() = default;
Value::Value(double Number) : Data(Number) {}
Value::Value(std::string Text) : Data(std::move(Text)) {}
Value::Value(llvm::StringRef Text) : Data(Text.str()) {}
Value::Value(const char *Text) : Data(std::string(Text)) {}
Value::Value(const std::vector<std::string> &Texts)
    : Data(List(Texts.begin(), Texts.end())) {}
Value::Value(List Items) : Data(std::move(Items)) {}
Value::Value(Record Fields) : Data(std::move(Fields)) {}

template <typename... Types> static bool holds(const Value &V) {
  return (std::holds_alternative<Types>(V.Data) || ...);
}

/// A number or truth value, with the fewest digits that read back the same.
static std::string literal(const Value &V) {
  if (const auto *Truth = std::get_if<bool>(&V.Data))
    return *Truth ? "true" : "false";
  if (const auto *Whole = std::get_if<int64_t>(&V.Data))
    return std::to_string(*Whole);
  return fmt::format("{}", std::get<double>(V.Data));
}

static std::string asText(const Value &V) {
  if (const auto *Text = std::get_if<std::string>(&V.Data))
    return printable(*Text);
  if (const auto *Real = std::get_if<double>(&V.Data))
    return fmt::format("{:.4g}", *Real);
  return holds<std::monostate>(V) ? "-" : literal(V);
}

static std::string asCsv(const Value &V) {
  if (const auto *Text = std::get_if<std::string>(&V.Data))
    return csvField(*Text);
  return holds<std::monostate>(V) ? "" : literal(V);
}

std::string asUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

static void writeJson(llvm::json::OStream &Json, const Value &V);

static void writeJson(llvm::json::OStream &Json, const Record &Fields) {
  Json.objectBegin();
  for (const Field &F : Fields) {
    Json.attributeBegin(asUtf8(F.Name));
    writeJson(Json, F.Content);
    Json.attributeEnd();
  }
  Json.objectEnd();
}

static void writeJson(llvm::json::OStream &Json, const Value &V) {
  if (const auto *Text = std::get_if<std::string>(&V.Data)) {
    Json.value(asUtf8(*Text));
  } else if (const auto *Fields = std::get_if<Record>(&V.Data)) {
    writeJson(Json, *Fields);
  } else if (const auto *Items = std::get_if<Value::List>(&V.Data)) {
    Json.arrayBegin();
    for (const Value &Item : *Items)
      writeJson(Json, Item);
    Json.arrayEnd();
  } else {
    Json.rawValue(holds<std::monostate>(V) ? "null" : literal(V));
  }
}

void printJson(llvm::raw_ostream &OS, const Record &Fields) {
  llvm::json::OStream Json(OS, /*IndentSize=*/2);
  writeJson(Json, Fields);
  OS << '\n';
}

std::string jsonText(const Value &V) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::json::OStream Json(OS);
  writeJson(Json, V);
  return Text;
}

void Table::add(Value::List Row) {
  assert(Row.size() == Columns.size());
  Rows.push_back(std::move(Row));
}

Record Table::record(size_t Row) const {
  Record Fields;
  for (const auto &[Name, Content] : llvm::zip(Columns, Rows[Row]))
    Fields.push_back({Name, Content});
  return Fields;
}

Value Table::records() const {
  Value::List Records;
  for (size_t Row = 0; Row < Rows.size(); ++Row)
    Records.emplace_back(record(Row));
  return Records;
}

void Table::printText(llvm::raw_ostream &OS) const {
  std::vector<std::vector<std::string>> Lines = {Columns};
  std::vector<bool> Numeric(Columns.size());
  for (const Value::List &Row : Rows) {
    Lines.emplace_back();
    for (const auto &[Column, V] : llvm::enumerate(Row)) {
      Lines.back().push_back(asText(V));
      if (holds<int64_t, double>(V))
        Numeric[Column] = true;
    }
  }
  printAligned(OS, Lines, Numeric);
}

void Table::printCsv(llvm::raw_ostream &OS) const {
  llvm::interleave(llvm::map_range(Columns, csvField), OS, ",");
  OS << '\n';
  for (const Value::List &Row : Rows) {
    llvm::interleave(llvm::map_range(Row, asCsv), OS, ",");
    OS << '\n';
  }
}

void Table::print(llvm::raw_ostream &OS, Format As,
                  llvm::StringRef Name) const {
  if (As == Format::Json)
    printJson(OS, {{Name.str(), records()}});
  else if (As == Format::Csv)
    printCsv(OS);
  else
    printText(OS);
}

void printRecord(llvm::raw_ostream &OS, Format As, const Record &Fields) {
  if (As == Format::Json) {
    printJson(OS, Fields);
    return;
  }
  std::vector<std::string> Names;
  Value::List Row;
  std::vector<std::vector<std::string>> Lines;
  for (const Field &F : Fields) {
    if (holds<Value::List, Record>(F.Content))
      continue;
    Names.push_back(F.Name);
    Row.push_back(F.Content);
    Lines.push_back({F.Name, asText(F.Content)});
  }
  if (As == Format::Text) {
    printAligned(OS, Lines);
    return;
  }
  Table OneRow(std::move(Names));
  OneRow.add(std::move(Row));
  OneRow.printCsv(OS);
}

} // namespace fep
