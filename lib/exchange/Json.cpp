#include "exchange/Json.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <fmt/core.h>

namespace fep {

namespace json = llvm::json;

llvm::Expected<json::Object> readJsonObject(const std::string &Path) {
  std::string Text;
  if (llvm::Error E = forEachLine(Path, [&](FileLine, llvm::StringRef Line) {
        (Text += Line) += '\n';
        return llvm::Error::success();
      }))
    return E;
  llvm::Expected<json::Value> Parsed = json::parse(Text);
  if (Parsed && Parsed->getAsObject())
    return std::move(*Parsed->getAsObject());
  return FileLine{Path}.error(Parsed ? "this is no JSON object"
                                     : llvm::toString(Parsed.takeError()),
                              "give the file as 'fep export' wrote it");
}

llvm::Error readJsonMatrix(const std::string &Path, FieldVisitor OnHeader,
                           FieldVisitor OnRow) {
  llvm::Expected<json::Object> Whole = readJsonObject(Path);
  if (!Whole)
    return Whole.takeError();
  const FileLine At = {Path};
  const auto Malformed = [&](const std::string &Cause) {
    return At.error(Cause, R"(a matrix is {"columns": ["a", "b"], "rows": )"
                           R"([{"test": "t1", "cells": "10"}]})");
  };
  std::vector<std::string> Fields;
  json::Path::Root Root;
  const json::Array *Rows = Whole->getArray("rows");
  if (!Rows || Rows->empty() || !fromJSON((*Whole)["columns"], Fields, Root))
    return Malformed("it lacks columns or rows");
  Fields.insert(Fields.begin(), "test");
  if (llvm::Error E = OnHeader(At, Fields))
    return E;

  llvm::StringSet Seen;
  for (const auto &[Index, Row] : llvm::enumerate(*Rows)) {
    std::string Cells;
    json::ObjectMapper Read(Row, Root);
    if (!Read || !Read.map("test", Fields.front()) || Fields.front().empty() ||
        !Read.map("cells", Cells) || Cells.size() + 1 != Fields.size())
      return Malformed(fmt::format("row {} is not a test with {}", Index + 1,
                                   counted(Fields.size() - 1, "cell")));
    if (!Seen.insert(Fields.front()).second)
      return At.error(fmt::format("row {} repeats test '{}'", Index + 1,
                                  printable(Fields.front())),
                      "give each test one row");
    for (auto [Field, Cell] : llvm::zip(llvm::drop_begin(Fields), Cells))
      Field.assign(Cell == ' ' ? 0 : 1, Cell);
    if (llvm::Error E = OnRow(At, Fields))
      return E;
  }
  return llvm::Error::success();
}

} // namespace fep
