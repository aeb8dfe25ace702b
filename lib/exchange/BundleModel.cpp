#include "exchange/BundleModel.h"

#include "exchange/Json.h"
#include "store/Tables.h"
#include "support/Error.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

using namespace store;
namespace json = llvm::json;

namespace {

/// A component's rows of `components` and `flows` in one.
struct WholeComponent : ComponentRow {};

struct Tables {
  std::vector<RunRow> Runs;
  std::vector<RecordingRow> Recordings;
  std::vector<SourceFile> Sources;
  std::vector<Compilation> Compilations;
  std::vector<Mutant> Mutants;
  std::vector<WholeComponent> Components;
  std::vector<FlowGraph> Graphs;
  std::vector<TestRow> Tests;
  std::vector<HistoryRow> Histories;
  std::vector<Twin> Twins;

  void forEach(auto Visit) {
    const auto Each = [&](auto &...Rows) { (Visit(Rows), ...); };
    Each(Runs, Recordings, Sources, Compilations, Mutants, Components, Graphs,
         Tests, Histories, Twins);
  }
};

} // namespace

template <> struct store::Layout<WholeComponent> {
  static constexpr const char *Table = "components";
  static void columns(auto &&Column, auto &R) {
    Layout<ComponentRow>::columns(Column, R);
    Layout<FlowRow>::columns(Column, R);
  }
};

/// Whether the model omits \p Column, because a matrix holds it or the store's
/// writer works it out.
static bool isLeftOut(llvm::StringRef Column) {
  static constexpr llvm::StringRef Names[] = {
      "covered",      "batch",    "slot",    "digest",       "occurrence",
      "finished",     "complete", "started", "cells_reused", "sources",
      "compilations", "mutants",  "tests",   "components",   "histories",
      "batches",      "twins",    "graphs"};
  return llvm::is_contained(Names, Column);
}

static json::Value toJson(const Datum &D) {
  if (const auto *Whole = std::get_if<int64_t>(&D))
    return *Whole;
  if (const auto *Real = std::get_if<double>(&D))
    return *Real;
  const auto *Bytes = std::get_if<std::string>(&D);
  if (!Bytes)
    return nullptr;
  if (json::isUTF8(*Bytes))
    return *Bytes;
  return json::Object{{"base64", llvm::encodeBase64(*Bytes)}};
}

/// JSON does not tell 60 from 60.0, so the field says which a number is.
template <typename T> static Datum fromJson(const json::Value &V, const T &) {
  if (const std::optional<llvm::StringRef> Text = V.getAsString())
    return Text->str();
  if (const json::Object *Coded = V.getAsObject()) {
    std::vector<char> Bytes;
    if (llvm::errorToBool(
            llvm::decodeBase64(Coded->getString("base64").value_or(""), Bytes)))
      return {};
    return std::string(Bytes.begin(), Bytes.end());
  }
  if constexpr (std::same_as<T, double> ||
                std::same_as<T, std::optional<double>>)
    return encode(V.getAsNumber());
  return encode(V.getAsInteger());
}

static std::string checksumOf(const json::Value &Content) {
  return fmt::format("{:016x}",
                     llvm::xxh3_64bits(llvm::formatv("{0}", Content).str()));
}

static Tables tablesOf(const Results &Run) {
  const Program &Subject = Run.Subject;
  Tables All = {
      {{.From = Run.From, .EquivalenceSeconds = Run.Compared.Seconds}},
      {{Subject.Recorded}},
      Subject.Files,
      Subject.Compilations,
      Subject.Mutants,
      {},
      Subject.Graphs,
      {},
      {},
      Run.Compared.Twins};
  for (const ComponentRef Which : Subject.components(AllKinds))
    All.Components.push_back({{name(Which.Kind).str(), Subject[Which]}});
  for (const auto &[T, Past] : llvm::zip_equal(Run.Tests, Run.Histories)) {
    All.Tests.push_back({T});
    All.Histories.push_back({Past, {}});
  }
  return All;
}

static Results resultsOf(Tables All) {
  Results Run;
  Run.From = std::move(All.Runs.front().From);
  Run.Compared = {std::move(All.Twins), All.Runs.front().EquivalenceSeconds};
  Run.Subject = {std::move(All.Sources), std::move(All.Compilations),
                 std::move(All.Mutants), {},
                 std::move(All.Graphs),  All.Recordings.front().Recorded};
  for (WholeComponent &R : All.Components)
    if (const auto Kind = kindNamed(R.CriterionName))
      Run.Subject.Components[*Kind].push_back(std::move(R.Item));
  for (auto [T, Past] : llvm::zip_equal(All.Tests, All.Histories)) {
    Run.Tests.push_back(std::move(T.Item));
    Run.Histories.push_back(std::move(Past.Item));
  }
  return Run;
}

void writeModel(llvm::raw_ostream &OS, const Results &Run,
                llvm::StringRef Extension) {
  json::Object ByName;
  tablesOf(Run).forEach([&]<typename Row>(const std::vector<Row> &Rows) {
    json::Array Written;
    for (const Row &R : Rows) {
      json::Object Fields;
      Layout<Row>::columns(
          [&](const char *Name, const auto &Field) {
            if (!isLeftOut(Name))
              Fields[Name] = toJson(encode(Field));
          },
          R);
      Written.push_back(std::move(Fields));
    }
    ByName[Layout<Row>::Table] = std::move(Written);
  });
  json::Object Whole{{"format", FormatVersion}, {"matrices", Extension}};
  Whole["tables"] = std::move(ByName);
  Whole["checksum"] = checksumOf(*Whole.get("tables"));
  OS << json::Value(std::move(Whole)) << '\n';
}

static bool readTables(const json::Object &ByName, Tables &All) {
  bool IsSound = true;
  All.forEach([&]<typename Row>(std::vector<Row> &Rows) {
    const json::Array *Written = ByName.getArray(Layout<Row>::Table);
    IsSound &= Written != nullptr;
    for (size_t Index = 0; IsSound && Index < Written->size(); ++Index) {
      const json::Object *Fields = (*Written)[Index].getAsObject();
      Layout<Row>::columns(
          [&](const char *Name, auto &Field) {
            const json::Value *Given = Fields ? Fields->get(Name) : nullptr;
            Datum D = Given ? fromJson(*Given, Field) : Datum();
            IsSound &= isLeftOut(Name) || decode(D, Field);
          },
          Rows.emplace_back());
    }
  });
  return IsSound && All.Runs.size() == 1 && All.Recordings.size() == 1 &&
         All.Tests.size() == All.Histories.size();
}

llvm::Expected<BundleModel> readModel(const std::string &Path) {
  llvm::Expected<json::Object> Whole = readJsonObject(Path);
  if (!Whole)
    return Whole.takeError();
  if (Whole->getInteger("format") > FormatVersion)
    return badInput(fmt::format("'{}' is from a newer fep", Path),
                    {"upgrade fep"});
  const json::Object *ByName = Whole->getObject("tables");
  const std::optional<llvm::StringRef> Extension = Whole->getString("matrices");
  Tables All;
  if (!ByName || !Extension ||
      Whole->getString("checksum") != checksumOf(*Whole->get("tables")) ||
      !readTables(*ByName, All))
    return badInput(fmt::format("'{}' is not as fep wrote it", Path),
                    {"export the bundle again, or delete this file to import "
                     "the matrices alone"});
  return BundleModel{resultsOf(std::move(All)), Extension->str()};
}

} // namespace fep
