// The store's tables: for each kind of row, its columns in order.
//
// This is the format that docs/store.md promises. Once a release has written a
// table, any change to that table needs a new `FormatVersion` and a reader for
// the old one. So new fields go into new tables, which earlier releases ignore.
// The reader must do without each table that a release did not write.

#ifndef FEP_STORE_TABLES_H
#define FEP_STORE_TABLES_H

#include "store/Encoding.h"

namespace fep::store {

/// `Layout<Row>::columns(Column, R)` calls `Column(name, field)` on each field
/// of `R`, which may be const.
template <typename Row> struct Layout;

struct RunRow {
  Provenance From;
  bool Finished = false;
  bool Complete = false;
  std::optional<double> EquivalenceSeconds;
  uint64_t CellsReused = 0;
  int64_t Started = 0;
  /// How many rows the run has in each of these tables, so that the reader
  /// notices a lost row.
  size_t Sources = 0;
  size_t Compilations = 0;
  size_t Mutants = 0;
  size_t Components = 0;
  size_t Tests = 0;
  size_t Histories = 0;
  size_t Batches = 0;
  size_t Twins = 0;
};

template <> struct Layout<RunRow> {
  static constexpr const char *Table = "runs";
  static void columns(auto &&Column, auto &R) {
    Column("finished", R.Finished);
    Column("complete", R.Complete);
    Column("equivalence_seconds", R.EquivalenceSeconds);
    Column("fep_version", R.From.FepVersion);
    Column("project", R.From.Project);
    Column("git_commit", R.From.Commit);
    Column("compiler", R.From.Compiler);
    Column("flags", R.From.Flags);
    Column("operators", R.From.Operators);
    Column("program_name", R.From.ProgramName);
    Column("linked_statically", R.From.LinkedStatically);
    Column("pool", R.From.Pool);
    Column("work_folder", R.From.WorkFolder);
    Column("engine", R.From.Engine);
    Column("seed", R.From.Seed);
    Column("step_floor", R.From.Caps.StepFloor);
    Column("step_factor", R.From.Caps.StepFactor);
    Column("timeout_seconds", R.From.Caps.TimeoutSeconds);
    Column("memory_bytes", R.From.Caps.MemoryBytes);
    Column("output_bytes", R.From.Caps.OutputBytes);
    Column("exclusions", R.From.Exclusions);
    Column("choice", R.From.Choice);
    Column("excluded", R.From.Excluded);
    Column("unmutated", R.From.Unmutated);
    Column("build_system", R.From.Built.System);
    Column("configure_commands", R.From.Built.Configure);
    Column("build_commands", R.From.Built.Build);
    Column("environment", R.From.Built.Environment);
    Column("unloaded", R.From.Unloaded);
    Column("first_kill", R.From.StopsAtFirstKill);
    Column("budget_seconds", R.From.BudgetSeconds);
    Column("fingerprint", R.From.Fingerprint);
    Column("started", R.Started);
    Column("cells_reused", R.CellsReused);
    Column("sources", R.Sources);
    Column("compilations", R.Compilations);
    Column("mutants", R.Mutants);
    Column("components", R.Components);
    Column("tests", R.Tests);
    Column("histories", R.Histories);
    Column("batches", R.Batches);
    Column("twins", R.Twins);
  }
};

template <> struct Layout<SourceFile> {
  static constexpr const char *Table = "sources";
  static void columns(auto &&Column, auto &R) {
    Column("path", R.Path);
    Column("text", R.Text);
    Column("first_token", R.FirstToken);
    Column("follows_declarations", R.FollowsDeclarations);
  }
};

template <> struct Layout<Compilation> {
  static constexpr const char *Table = "compilations";
  static void columns(auto &&Column, auto &R) {
    Column("file", R.File);
    Column("directory", R.Directory);
    Column("input", R.Input);
    Column("flags", R.Flags);
    Column("in_shared_object", R.InSharedObject);
    Column("includes", R.Includes);
  }
};

template <> struct Layout<Location> {
  static void columns(auto &&Column, auto &R) {
    Column("file", R.File);
    Column("line", R.Line);
    Column("col", R.Column);
  }
};

template <> struct Layout<Mutant> {
  static constexpr const char *Table = "mutants";
  static void columns(auto &&Column, auto &R) {
    Column("id", R.Id);
    Column("operator", R.Operator);
    Layout<Location>::columns(Column, R.Where);
    Column("function", R.Function);
    Column("original", R.Original);
    Column("replacement", R.Replacement);
    Column("owner", R.Owner);
    Column("edits", R.Edits);
    Column("mistypes_argument", R.MistypesArgument);
    Column("patches", R.Patches);
  }
};

struct ComponentRow {
  std::string CriterionName;
  Component Item;
};

template <> struct Layout<ComponentRow> {
  static constexpr const char *Table = "components";
  static void columns(auto &&Column, auto &R) {
    Column("criterion", R.CriterionName);
    Column("id", R.Item.Id);
    Column("stable_key", R.Item.Key);
    Layout<Location>::columns(Column, R.Item.Where);
    Column("function", R.Item.Function);
    Column("text", R.Item.Text);
  }
};

/// How much coverage the run recorded, and how many graphs it has.
struct RecordingRow {
  Depth Recorded = Depth::Statements;
  size_t Graphs = 0;
};

template <> struct Layout<RecordingRow> {
  static constexpr const char *Table = "recordings";
  static void columns(auto &&Column, auto &R) {
    Column("depth", R.Recorded);
    Column("graphs", R.Graphs);
  }
};

/// More fields of the component that has the same position in `components`.
struct FlowRow {
  Component Item;
};

template <> struct Layout<FlowRow> {
  static constexpr const char *Table = "flows";
  static void columns(auto &&Column, auto &R) {
    Column("detail", R.Item.Detail);
    Column("needs", R.Item.Needs);
    Column("is_unreachable", R.Item.IsUnreachable);
    Column("is_certain", R.Item.IsCertain);
  }
};

/// The `needs` of a component of MC/DC, at the same position. Release 0.1.0
/// would take a store for damaged if `flows` named kinds that it does not know.
struct McdcNeedsRow {
  std::vector<ComponentRef> Needs;
};

template <> struct Layout<McdcNeedsRow> {
  static constexpr const char *Table = "mcdc_needs";
  static void columns(auto &&Column, auto &R) { Column("needs", R.Needs); }
};

template <> struct Layout<FlowGraph> {
  static constexpr const char *Table = "graphs";
  static void columns(auto &&Column, auto &R) {
    Column("function", R.Function);
    Column("depth", R.Measured);
    Column("nodes", R.Nodes);
  }
};

struct TestRow {
  Test Item;
  uint64_t Digest = 0;
  /// How many earlier tests have the same digest.
  unsigned Occurrence = 0;
};

template <> struct Layout<TestRow> {
  static constexpr const char *Table = "tests";
  static void columns(auto &&Column, auto &R) {
    Column("name", R.Item.Name);
    Column("digest", R.Digest);
    Column("occurrence", R.Occurrence);
    Column("line", R.Item.Line);
    Column("arguments", R.Item.Arguments);
    Column("input", R.Item.Input);
    Column("executable", R.Item.Command.Executable);
    Column("directory", R.Item.Command.Directory);
    Column("environment", R.Item.Command.Environment);
    Column("ending", R.Item.Command.Wanted);
    Column("pass_patterns", R.Item.Command.PassPatterns);
    Column("fail_patterns", R.Item.Command.FailPatterns);
    Column("skip_patterns", R.Item.Command.SkipPatterns);
    Column("skip_code", R.Item.Command.SkipCode);
    Column("is_exclusive", R.Item.Command.IsExclusive);
    Column("case_number", R.Item.Command.Case);
    Column("case_of", R.Item.CaseOf);
  }
};

/// Where a test's verdicts are. With no batch, they are all `NotRun`.
struct RowPlace {
  std::optional<size_t> Batch;
  size_t Slot = 0;

  auto operator<=>(const RowPlace &) const = default;
};

/// A history's position is the position of its test.
struct HistoryRow {
  History Item;
  RowPlace Verdicts;
};

template <> struct Layout<HistoryRow> {
  static constexpr const char *Table = "histories";
  static void columns(auto &&Column, auto &R) {
    Column("exit_code", R.Item.Status.Code);
    Column("signal", R.Item.Status.Signal);
    Column("output_size", R.Item.OutputSize);
    Column("output_digest", R.Item.OutputDigest);
    Column("steps", R.Item.Steps);
    Column("seconds", R.Item.Seconds);
    Column("set_aside", R.Item.SetAside);
    Column("covered", R.Item.Covered);
    Column("cells", R.Item.Spent.Cells);
    Column("runs", R.Item.Spent.Runs);
    Column("fallbacks", R.Item.Spent.Fallbacks);
    Column("batch", R.Verdicts.Batch);
    Column("slot", R.Verdicts.Slot);
  }
};

/// The verdicts of several tests. They are compressed together because one
/// test's row repeats long stretches of others'.
struct BatchRow {
  size_t Slots = 0;
  std::string Frame;
};

template <> struct Layout<BatchRow> {
  static constexpr const char *Table = "batches";
  static void columns(auto &&Column, auto &R) {
    Column("slots", R.Slots);
    Column("verdicts", R.Frame);
  }
};

template <> struct Layout<Twin> {
  static constexpr const char *Table = "twins";
  static void columns(auto &&Column, auto &R) {
    Column("mutant", R.Mutant);
    Column("same_as", R.Of);
  }
};

/// One more field of the twin that has the same position. Only a twin that Z3
/// has proved has a row. Stores of release 0.1.0 lack this table and the next.
struct ProofRow {
  /// A `Proof`.
  unsigned How = 0;
};

template <> struct Layout<ProofRow> {
  static constexpr const char *Table = "proofs";
  static void columns(auto &&Column, auto &R) { Column("method", R.How); }
};

template <> struct Layout<Suggestion> {
  static constexpr const char *Table = "suggestions";
  static void columns(auto &&Column, auto &R) {
    Column("mutant_id", R.MutantId);
    Column("pool", R.Pool);
    Column("line", R.Line);
  }
};

/// Where an imported run came from, and how many faults the run has.
struct SupplementRow {
  std::vector<std::string> ImportedFrom;
  size_t Faults = 0;
};

template <> struct Layout<SupplementRow> {
  static constexpr const char *Table = "supplements";
  static void columns(auto &&Column, auto &R) {
    Column("imported_from", R.ImportedFrom);
    Column("faults", R.Faults);
  }
};

/// How the run relates to others: which shard it is, what its cells depend on,
/// and what it reused.
struct LineageRow {
  Shard Share;
  std::string Basis;
  Reuse Reused;
  bool IsComparedWhole = false;
};

template <> struct Layout<LineageRow> {
  static constexpr const char *Table = "lineages";
  static void columns(auto &&Column, auto &R) {
    Column("shard", R.Share.Number);
    Column("shards", R.Share.Of);
    Column("basis", R.Basis);
    Column("reruns", R.Reused.Reruns);
    Column("changes", R.Reused.Changes);
    Column("compared_whole", R.IsComparedWhole);
  }
};

/// What the cells of one test depend on. Its position is that of the history.
struct FootprintRow {
  std::string Footprint;
};

template <> struct Layout<FootprintRow> {
  static constexpr const char *Table = "footprints";
  static void columns(auto &&Column, auto &R) {
    Column("footprint", R.Footprint);
  }
};

/// More fields of the history that has the same position. Stores of release
/// 0.1.0 lack this table.
struct RemarkRow {
  std::string ByRunner;
  bool DiscardsCases = false;
  std::string Obstacle = {};
  double SecondsSpent = 0;

  static RemarkRow of(const History &Past) {
    return {Past.ByRunner, Past.DiscardsCases, Past.Obstacle,
            Past.Spent.Seconds};
  }
  void addTo(History &Past) const {
    Past.ByRunner = ByRunner;
    Past.DiscardsCases = DiscardsCases;
    Past.Obstacle = Obstacle;
    Past.Spent.Seconds = SecondsSpent;
  }
};

template <> struct Layout<RemarkRow> {
  static constexpr const char *Table = "remarks";
  static void columns(auto &&Column, auto &R) {
    Column("by_runner", R.ByRunner);
    Column("discards_cases", R.DiscardsCases);
    Column("obstacle", R.Obstacle);
    Column("seconds_spent", R.SecondsSpent);
  }
};

/// More fields of the mutant that has the same position. Stores of release
/// 0.1.0 lack this table and the next two.
struct MutantNoteRow {
  MutantKind Kind = MutantKind::None;
  Whereabouts Place;
  /// Its file is "" if the mutant has no `WrittenChange`.
  WrittenChange Written;
};

template <> struct Layout<MutantNoteRow> {
  static constexpr const char *Table = "mutant_notes";
  static void columns(auto &&Column, auto &R) {
    Column("kind", R.Kind);
    Column("whereabouts", R.Place);
    Column("macro", R.Written.Macro);
    Layout<Location>::columns(Column, R.Written.Where);
    Column("edits", R.Written.Edits);
  }
};

/// Only a mutant of an interface operator has a row, at its own position.
template <> struct Layout<Connection> {
  static constexpr const char *Table = "connections";
  static void columns(auto &&Column, auto &R) {
    Column("line", R.Line);
    Column("col", R.Column);
    Column("caller", R.Caller);
    Column("callee", R.Callee);
    Column("part", R.Part);
  }
};

/// More fields of a statement. The position counts among the statements alone.
struct StatementNoteRow {
  Whereabouts Place;
};

template <> struct Layout<StatementNoteRow> {
  static constexpr const char *Table = "statement_notes";
  static void columns(auto &&Column, auto &R) {
    Column("whereabouts", R.Place);
  }
};

struct RunNoteRow {
  Provenance From;
  std::optional<std::vector<SanitizerKill>> SanitizerKills;
};

template <> struct Layout<RunNoteRow> {
  static constexpr const char *Table = "run_notes";
  static void columns(auto &&Column, auto &R) {
    Column("unmeasured", R.From.Unmeasured);
    Column("made_by_build", R.From.MadeByBuild);
    Column("has_shadow_memory", R.From.Caps.HasShadowMemory);
    Column("knew_killers", R.From.KnewKillers);
    Column("has_edits", R.From.HasEdits);
    Column("was_interrupted", R.From.WasInterrupted);
    Column("has_every_fate", R.From.HasEveryFate);
    Column("sanitizer_kills", R.SanitizerKills);
  }
};

struct CommandRow {
  std::vector<std::string> Arguments;
};

template <> struct Layout<CommandRow> {
  static constexpr const char *Table = "commands";
  static void columns(auto &&Column, auto &R) {
    Column("arguments", R.Arguments);
  }
};

template <> struct Layout<Fault> {
  static constexpr const char *Table = "faults";
  static void columns(auto &&Column, auto &R) {
    Column("name", R.Name);
    Column("source", R.Source);
    Column("revealed_by", R.Tests);
  }
};

template <typename Row> const TableShape &shapeOf() {
  static const TableShape Shape = [] {
    TableShape Result = {Layout<Row>::Table, {}};
    const Row Blank;
    Layout<Row>::columns(
        [&](const char *Name, auto &) { Result.Columns.emplace_back(Name); },
        Blank);
    return Result;
  }();
  return Shape;
}

template <typename Row> std::vector<Datum> encodeRow(const Row &R) {
  std::vector<Datum> Data;
  Layout<Row>::columns(
      [&](const char *, auto &Field) { Data.push_back(encode(Field)); }, R);
  return Data;
}

/// Reads rows in order. \p Take gets each row's key and value, and returns
/// false if the row makes no sense. The store then counts as damaged.
template <typename Row>
llvm::Error scanRows(Database &File, RowKey First, RowKey Last, auto Take) {
  return File.scan(
      shapeOf<Row>(), First, Last,
      [&](RowKey Key, llvm::MutableArrayRef<Datum> Data) {
        Row R;
        bool Sound = true;
        Datum *Next = Data.begin();
        Layout<Row>::columns(
            [&](const char *, auto &Field) { Sound &= decode(*Next++, Field); },
            R);
        return Sound && Take(Key, R);
      });
}

} // namespace fep::store

#endif
