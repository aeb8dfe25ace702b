#include "store/Faults.h"
#include "store/StoreReader.h"
#include "store/Upgrade.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>

namespace fep {

using namespace store;
namespace fs = llvm::sys::fs;

namespace {

/// A batch is written once it has this many bytes before compression.
constexpr size_t BatchBytes = size_t{8} << 20;
/// A batch is also written after a time. That time starts at the first of these
/// limits, and doubles with each batch up to the second.
constexpr double LeastBatchSeconds = 1, MostBatchSeconds = 60;
constexpr int64_t ThisRun = 1;

class Writer final : public StoreWriter {
public:
  Writer(std::string Folder, int Lock)
      : Folder(std::move(Folder)), Lock(Lock, /*shouldClose=*/true) {
    Run.Started = std::chrono::nanoseconds(
                      std::chrono::system_clock::now().time_since_epoch())
                      .count();
  }

  /// Fails if the last finished run cannot be read.
  llvm::Error readLast();

  std::unique_ptr<StoreReader> takeLast() override { return std::move(Last); }
  std::unique_ptr<StoreReader> interrupted() override;
  void setReuse(Reuse Taken) override { Lineage.Reused = std::move(Taken); }
  llvm::Error begin(const Provenance &From, const Program &Subject,
                    llvm::ArrayRef<Test> Tests) override;
  llvm::Error addTest(size_t Index, const History &Past,
                      llvm::ArrayRef<Verdict> Row) override;
  llvm::Error reviseRows(RowReviser Revise) override;
  llvm::Error
  reviseHistory(size_t Index,
                llvm::function_ref<void(History &)> Revise) override;
  llvm::Error commitBatch() override;
  llvm::Error replaceTests(llvm::function_ref<llvm::Error()> AddTests) override;
  llvm::Error commitTwins(const Comparison &SoFar) override;
  void setEnding(bool HasEveryFate, bool WasInterrupted) override {
    Run.From.HasEveryFate = HasEveryFate;
    Run.From.WasInterrupted = WasInterrupted;
  }
  void setSanitizerKills(std::vector<SanitizerKill> Kills) override {
    Notes.SanitizerKills = std::move(Kills);
  }
  void setFaults(std::vector<Fault> New) override {
    Faults = std::move(New);
    InheritsFaults = false;
  }
  void setImportedFrom(std::vector<std::string> Files) override {
    ImportedFrom = std::move(Files);
  }
  llvm::Error finish(const Comparison &Compared) override;
  llvm::Error replaceFaults(std::vector<Fault> New) override;
  llvm::Error addGenerated(const std::map<std::string, Proof> &Proofs,
                           const std::string &Pool,
                           std::vector<Suggestion> Suggestions) override;
  llvm::Error renew(const Provenance &From) override;

private:
  template <typename Row> llvm::Error put(size_t Position, const Row &R) {
    return File->put(shapeOf<Row>(), {ThisRun, static_cast<int64_t>(Position)},
                     encodeRow(R));
  }

  template <typename Row> llvm::Error get(size_t Position, Row &Into) {
    const RowKey Key = {ThisRun, static_cast<int64_t>(Position)};
    return scanRows<Row>(*File, Key, Key, [&](RowKey, Row &R) {
      Into = std::move(R);
      return true;
    });
  }
  template <typename Row>
  llvm::Error putAll(const std::vector<Row> &Rows, size_t &Count) {
    for (const Row &R : Rows)
      if (llvm::Error E = put(Count++, R))
        return E;
    return llvm::Error::success();
  }

  llvm::Error create(const std::string &Path,
                     llvm::ArrayRef<TableShape> Tables);
  llvm::Error putFlow(const Program &Subject);
  llvm::Error putNotes(const Program &Subject);
  llvm::Error putSupplements();
  llvm::Error putRunNotes();
  llvm::Error putTwins(const Comparison &Compared);
  llvm::Error putHistory(size_t Index, const HistoryRow &Row);
  llvm::Error inheritFaults();
  llvm::Error putRun();
  llvm::Error startCopy(llvm::ArrayRef<TableShape> Tables);
  std::string lastWhole() const;
  bool isWhole() const;
  llvm::Error keepLast(bool IsWhole);
  llvm::Error install(const std::string &Path);
  llvm::Error installCopy();
  llvm::Error installRun(const std::string &Path);

  std::string Folder;
  /// Closing this file unlocks the store.
  llvm::raw_fd_ostream Lock;
  std::unique_ptr<Database> File;
  RunRow Run;
  LineageRow Lineage;
  RunNoteRow Notes;
  /// The last finished run, until `takeLast` or `begin` is called.
  std::unique_ptr<StoreReader> Last;
  RunRow LastRun;
  bool WasComparedWhole = false;
  std::optional<std::vector<SanitizerKill>> LastSanitizerKills;
  std::vector<Fault> Faults;
  std::vector<std::string> ImportedFrom;
  std::vector<std::string> LastImportedFrom;

  bool InheritsFaults = false;
  /// One bit for each test. A case may lack cells in a complete run, since it
  /// has no cell for a mutant with which its program never got to it.
  llvm::BitVector MayLackCells, LacksCells;
  /// The test in each slot of each batch, unless it was set aside since.
  std::vector<std::vector<std::optional<size_t>>> Slotted;
  /// The packed rows of the batch that is being filled.
  std::string Packed;
  size_t Slots = 0;
  Clock::time_point LastCommit;
  double BatchSeconds = LeastBatchSeconds;
  /// Set within `replaceTests`, which must be one transaction.
  bool HoldsCommits = false;
};

} // namespace

static llvm::Error cannot(llvm::StringRef Action, const std::string &Path,
                          std::error_code Reason) {
  return badInput(
      fmt::format("cannot {} '{}': {}", Action.str(), Path, Reason.message()),
      {"name a folder that you can write to with --store"});
}

static std::vector<ComponentRow> componentRows(const Program &Subject) {
  std::vector<ComponentRow> Rows;
  for (const ComponentKind C : AllKinds)
    for (const Component &Item : Subject.Components[C])
      Rows.push_back({name(C).str(), Item});
  return Rows;
}

static std::vector<TestRow> testRows(llvm::ArrayRef<Test> Tests) {
  std::vector<TestRow> Rows;
  std::map<uint64_t, unsigned> Seen;
  for (const Test &T : Tests) {
    const uint64_t Digest = contentDigest(T);
    Rows.push_back({T, Digest, Seen[Digest]++});
  }
  return Rows;
}

llvm::Error Writer::readLast() {
  if (!fs::exists(storeFile(Folder)))
    return llvm::Error::success();
  llvm::Expected<OpenedRun> Opened = openFile(storeFile(Folder));
  if (!Opened)
    return Opened.takeError();
  Last = std::move(Opened->Reader);
  LastRun = std::move(Opened->Run);
  const Results &Then = Last->results();
  LastRun.From = Then.From;
  InheritsFaults = !Then.Faults.empty();
  LastImportedFrom = Then.ImportedFrom;
  WasComparedWhole = Then.Compared.IsWhole;
  LastSanitizerKills = Then.SanitizerKills;
  return llvm::Error::success();
}

static OpenedRun salvage(const std::string &Path) {
  std::optional<OpenedRun> Opened =
      llvm::expectedToOptional(openFile(Path, /*WasCutOff=*/true));
  return Opened && Opened->Run.Batches > 0 ? std::move(*Opened) : OpenedRun();
}

/// Chooses between two interrupted runs. The later one may have been cut off
/// while it still copied cells from the earlier one, and then has fewer
/// results.
std::unique_ptr<StoreReader> Writer::interrupted() {
  OpenedRun Earlier = salvage(earlierFile(Folder));
  OpenedRun Later = salvage(pendingFile(Folder));
  if (!Later.Reader ||
      (Earlier.Run.Histories > Later.Run.Histories &&
       Earlier.Run.From.Fingerprint == Later.Run.From.Fingerprint))
    return std::move(Earlier.Reader);
  Later.Reader.reset();
  if (fs::rename(pendingFile(Folder), earlierFile(Folder)))
    return nullptr;
  return salvage(earlierFile(Folder)).Reader;
}

static llvm::Error removeStale(const std::string &Path) {
  for (const std::string &Stale : {Path, Path + "-journal"})
    if (const std::error_code Reason = fs::remove(Stale))
      return cannot("remove", Stale, Reason);
  return llvm::Error::success();
}

llvm::Error Writer::create(const std::string &Path,
                           llvm::ArrayRef<TableShape> Tables) {
  assert(!File && "a writer writes one file");
  llvm::Expected<Database> Created = Database::create(Path, Tables);
  if (Created)
    File = std::make_unique<Database>(std::move(*Created));
  return Created.takeError();
}

llvm::Error Writer::begin(const Provenance &From, const Program &Subject,
                          llvm::ArrayRef<Test> Tests) {
  if (llvm::Error E = removeStale(pendingFile(Folder)))
    return E;
  if (llvm::Error E =
          create(pendingFile(Folder),
                 {shapeOf<RunRow>(),        shapeOf<SourceFile>(),
                  shapeOf<Compilation>(),   shapeOf<Mutant>(),
                  shapeOf<ComponentRow>(),  shapeOf<TestRow>(),
                  shapeOf<HistoryRow>(),    shapeOf<BatchRow>(),
                  shapeOf<Twin>(),          shapeOf<RecordingRow>(),
                  shapeOf<FlowRow>(),       shapeOf<FlowGraph>(),
                  shapeOf<SupplementRow>(), shapeOf<Fault>(),
                  shapeOf<LineageRow>(),    shapeOf<FootprintRow>(),
                  shapeOf<RemarkRow>(),     shapeOf<CommandRow>(),
                  shapeOf<MutantNoteRow>(), shapeOf<StatementNoteRow>(),
                  shapeOf<ProofRow>(),      shapeOf<Suggestion>(),
                  shapeOf<McdcNeedsRow>(),  shapeOf<Connection>(),
                  shapeOf<RunNoteRow>()}))
    return E;
  if (llvm::Error E = putSupplements())
    return E;

  Last.reset();
  Run.From = From;
  if (llvm::Error E = putAll(Subject.Files, Run.Sources))
    return E;
  if (llvm::Error E = putAll(Subject.Compilations, Run.Compilations))
    return E;
  if (llvm::Error E = putAll(Subject.Mutants, Run.Mutants))
    return E;
  if (llvm::Error E = putAll(componentRows(Subject), Run.Components))
    return E;
  if (llvm::Error E = putFlow(Subject))
    return E;
  if (llvm::Error E = putNotes(Subject))
    return E;
  for (const Test &T : Tests)
    MayLackCells.push_back(T.CaseOf.has_value());
  LacksCells.resize(Tests.size());
  LastCommit = Clock::now();
  return putAll(testRows(Tests), Run.Tests);
}

llvm::Error Writer::putFlow(const Program &Subject) {
  for (const auto &[Index, Which] :
       llvm::enumerate(Subject.components(AllKinds))) {
    FlowRow Row = {Subject[Which]};
    if (isOfMcdc(Which.Kind))
      if (llvm::Error E =
              put(Index, McdcNeedsRow{std::exchange(Row.Item.Needs, {})}))
        return E;
    if (llvm::Error E = put(Index, Row))
      return E;
  }
  RecordingRow Recording = {Subject.Recorded};
  if (llvm::Error E = putAll(Subject.Graphs, Recording.Graphs))
    return E;
  return put(0, Recording);
}

llvm::Error Writer::putNotes(const Program &Subject) {
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (llvm::Error E =
            put(Index, MutantNoteRow{M.Kind, M.Place,
                                     M.Written.value_or(WrittenChange())}))
      return E;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (M.Through)
      if (llvm::Error E = put(Index, *M.Through))
        return E;
  for (const auto &[Index, Statement] : llvm::enumerate(Subject.statements()))
    if (llvm::Error E = put(Index, StatementNoteRow{Statement.Place}))
      return E;
  return putRunNotes();
}

llvm::Error Writer::putRunNotes() {
  Notes.From = Run.From;
  return put(0, Notes);
}

llvm::Error Writer::putTwins(const Comparison &Compared) {
  for (const TableShape &Table : {shapeOf<Twin>(), shapeOf<ProofRow>()})
    if (llvm::Error E = File->removeRows(Table))
      return E;
  for (const auto &[Position, Each] : llvm::enumerate(Compared.Twins))
    if (Each.How != Proof::SameCode)
      if (llvm::Error E =
              put(Position, ProofRow{static_cast<unsigned>(Each.How)}))
        return E;
  Run.Twins = 0;
  Run.EquivalenceSeconds = Compared.Seconds;
  Lineage.IsComparedWhole = Compared.IsWhole;
  return putAll(Compared.Twins, Run.Twins);
}

llvm::Error Writer::commitTwins(const Comparison &SoFar) {
  if (llvm::Error E = putTwins(SoFar))
    return E;
  return commitBatch();
}

llvm::Error Writer::replaceTests(llvm::function_ref<llvm::Error()> AddTests) {
  if (Run.Histories == 0)
    return AddTests();
  for (const TableShape &Table :
       {shapeOf<HistoryRow>(), shapeOf<BatchRow>(), shapeOf<FootprintRow>(),
        shapeOf<RemarkRow>()})
    if (llvm::Error E = File->removeRows(Table))
      return E;
  Run.Histories = Run.Batches = Slots = 0;
  Slotted.clear();
  Packed.clear();
  LacksCells.reset();
  HoldsCommits = true;
  llvm::Error Problem = AddTests();
  HoldsCommits = false;
  return Problem ? std::move(Problem) : commitBatch();
}

llvm::Error Writer::putSupplements() {
  SupplementRow Supplement = {ImportedFrom};
  if (llvm::Error E = putAll(Faults, Supplement.Faults))
    return E;
  return put(0, Supplement);
}

llvm::Error Writer::addTest(size_t Index, const History &Past,
                            llvm::ArrayRef<Verdict> Row) {
  assert(File && Index < Run.Tests);
  RowPlace Place;
  if (Past.SetAside.empty()) {
    assert(Row.size() == Run.Mutants);
    Place = {Run.Batches, Slots++};
    appendPackedRow(Row, Packed);
    Slotted.resize(Run.Batches + 1);
    Slotted.back().emplace_back(Index);
    LacksCells[Index] = llvm::count(Row, Verdict::NotRun) > 0;
  } else {
    LacksCells[Index] = Past.SetAside == PutLast;
  }
  ++Run.Histories;
  if (llvm::Error E = putHistory(Index, {Past, Place}))
    return E;
  return Packed.size() < BatchBytes && secondsSince(LastCommit) < BatchSeconds
             ? llvm::Error::success()
             : commitBatch();
}

llvm::Error Writer::putHistory(size_t Index, const HistoryRow &Row) {
  const History &Past = Row.Item;
  if (llvm::Error E = put(Index, Row))
    return E;
  if (llvm::Error E = put(Index, FootprintRow{Past.Footprint}))
    return E;
  return put(Index, RemarkRow::of(Past));
}

llvm::Error Writer::reviseRows(RowReviser Revise) {
  if (llvm::Error E = commitBatch())
    return E;
  const size_t Size = packedRowSize(Run.Mutants);
  std::vector<Verdict> Row(Run.Mutants);
  for (const auto &[Number, Tests] : llvm::enumerate(Slotted)) {
    BatchRow Batch;
    if (llvm::Error E = get(Number, Batch))
      return E;
    std::string Before, After;
    if (!decompress(Batch.Frame, Tests.size() * Size, Before))
      return File->damaged(fmt::format("batch {} cannot be unpacked", Number));
    bool IsChanged = false;
    for (const auto &[Slot, Test] : llvm::enumerate(Tests)) {
      unpackRow(llvm::StringRef(Before).substr(Slot * Size, Size), Row);
      IsChanged |= Test && Revise(*Test, Row);
      appendPackedRow(Row, After);
    }
    if (IsChanged)
      if (llvm::Error E = put(Number, BatchRow{Batch.Slots, compress(After)}))
        return E;
  }
  return llvm::Error::success();
}

llvm::Error Writer::reviseHistory(size_t Index,
                                  llvm::function_ref<void(History &)> Revise) {
  HistoryRow Row;
  FootprintRow Print;
  RemarkRow Remark;
  if (llvm::Error E = get(Index, Row))
    return E;
  if (llvm::Error E = get(Index, Print))
    return E;
  if (llvm::Error E = get(Index, Remark))
    return E;
  Row.Item.Footprint = std::move(Print.Footprint);
  Remark.addTo(Row.Item);
  Revise(Row.Item);
  if (const auto [Batch, Slot] = Row.Verdicts;
      Batch && !Row.Item.SetAside.empty()) {
    Slotted[*Batch][Slot].reset();
    Row.Verdicts = {};
    LacksCells.reset(Index);
  }
  return putHistory(Index, Row);
}

/// A batch, its histories and the run's counts become durable together.
llvm::Error Writer::commitBatch() {
  if (Slots > 0)
    if (llvm::Error E = put(Run.Batches++, BatchRow{Slots, compress(Packed)}))
      return E;
  Packed.clear();
  Slots = 0;
  LastCommit = Clock::now();
  BatchSeconds = std::min(2 * BatchSeconds, MostBatchSeconds);
  return putRun();
}

llvm::Error Writer::putRun() {
  Run.CellsReused = Lineage.Reused.Cells;
  Lineage.Share = Run.From.Share;
  Lineage.Basis = Run.From.Basis;
  if (llvm::Error E = put(0, Run))
    return E;
  if (llvm::Error E = put(0, Lineage))
    return E;
  if (llvm::Error E = put(0, CommandRow{Run.From.Arguments}))
    return E;
  return HoldsCommits ? llvm::Error::success() : File->commit();
}

/// Reads both runs back from disk, so that neither is held in memory while
/// mutants run.
llvm::Error Writer::inheritFaults() {
  OpenedRun Before, This;
  if (llvm::Error E = openFile(storeFile(Folder)).moveInto(Before))
    return E;
  if (llvm::Error E = openFile(pendingFile(Folder)).moveInto(This))
    return E;
  Faults = carryFaults(Before.Reader->results(), This.Reader->results());
  if (llvm::Error E = putSupplements())
    return E;
  return File->commit();
}

llvm::Error Writer::finish(const Comparison &Compared) {
  assert(File);
  if (llvm::Error E = putTwins(Compared))
    return E;
  if (llvm::Error E = putSupplements())
    return E;
  if (llvm::Error E = putRunNotes())
    return E;
  Run.Finished = true;
  Run.Complete =
      LacksCells.reset(MayLackCells).none() && Run.Histories == Run.Tests;
  if (llvm::Error E = commitBatch())
    return E;
  if (InheritsFaults)
    if (llvm::Error E = inheritFaults())
      return E;
  return installRun(pendingFile(Folder));
}

static bool settlesEveryFate(const RunRow &Run) {
  return Run.Mutants > 0 &&
         settlesEveryFate(Run.From, Run.Finished, Run.Complete);
}

/// The file of the last whole run, or "". That is `whole.sqlite` if it exists,
/// and otherwise the last run's file if that run settled every fate.
std::string Writer::lastWhole() const {
  return fs::exists(wholeFile(Folder)) ? wholeFile(Folder)
         : settlesEveryFate(LastRun)   ? storeFile(Folder)
                                       : "";
}

/// Whether this run counts as whole. A quick look at a few mutants must not
/// take the place of a whole run, so the run may not be narrower than the last
/// whole one.
bool Writer::isWhole() const {
  if (!settlesEveryFate(Run))
    return false;
  const std::string Earlier = lastWhole();
  if (Earlier.empty() || Run.From.narrowingArguments().empty())
    return true;
  if (Earlier == storeFile(Folder))
    return !Run.From.isNarrowerThan(LastRun.From.narrowingArguments());
  const std::optional<OpenedRun> Kept =
      llvm::expectedToOptional(openFile(Earlier));
  return !Kept || !Run.From.isNarrowerThan(
                      Kept->Reader->results().From.narrowingArguments());
}

/// Keeps earlier runs under their new names, before this run replaces
/// `store.sqlite`. The previous run of a whole run is the last whole one,
/// whatever came between. docs/store.md has a table of the cases.
llvm::Error Writer::keepLast(bool IsWhole) {
  const std::string Whole = lastWhole();
  const std::string Kept =
      IsWhole && !Whole.empty() ? Whole : storeFile(Folder);
  std::vector<std::string> Names = {previousFile(Folder)};
  if (!IsWhole && Whole == storeFile(Folder))
    Names.push_back(wholeFile(Folder));
  for (const std::string &Name : Names) {
    if (llvm::Error E = removeStale(Name))
      return E;
    if (!fs::create_hard_link(Kept, Name))
      continue;
    if (const std::error_code Reason = fs::copy_file(Kept, Name))
      return cannot("write", Name, Reason);
  }
  return llvm::Error::success();
}

llvm::Error Writer::installRun(const std::string &Path) {
  const bool IsWhole = isWhole();
  if (LastRun.Finished)
    if (llvm::Error E = keepLast(IsWhole))
      return E;
  if (llvm::Error E = install(Path))
    return E;
  if (IsWhole)
    if (llvm::Error E = removeStale(wholeFile(Folder)))
      return E;
  for (const std::string &Stale : {pendingFile(Folder), outOfTimeFile(Folder)})
    if (llvm::Error E = removeStale(Stale))
      return E;
  // A run of a diff has not done the work of an interrupted run, so the
  // interrupted run is kept.
  return Run.From.isOfDiff() ? llvm::Error::success()
                             : removeStale(earlierFile(Folder));
}

llvm::Error Writer::install(const std::string &Path) {
  File.reset();
  if (const std::error_code Reason = fs::rename(Path, storeFile(Folder)))
    return cannot("replace", storeFile(Folder), Reason);
  return llvm::Error::success();
}

llvm::Error Writer::startCopy(llvm::ArrayRef<TableShape> Tables) {
  if (llvm::Error E = removeStale(copyFile(Folder)))
    return E;
  if (const std::error_code Reason =
          fs::copy_file(storeFile(Folder), copyFile(Folder)))
    return cannot("copy", storeFile(Folder), Reason);
  return create(copyFile(Folder), Tables);
}

llvm::Error Writer::renew(const Provenance &From) {
  if (llvm::Error E = startCopy({shapeOf<RunRow>(), shapeOf<LineageRow>(),
                                 shapeOf<CommandRow>(), shapeOf<RunNoteRow>()}))
    return E;
  LastRun.Started = Run.Started;
  Run = LastRun;
  Run.From = From;
  Lineage.IsComparedWhole = WasComparedWhole;
  Notes.SanitizerKills = LastSanitizerKills;
  if (llvm::Error E = putRunNotes())
    return E;
  if (llvm::Error E = putRun())
    return E;
  return installRun(copyFile(Folder));
}

/// The file keeps the time of its run. The prover goes by that time to see
/// whether a header has changed.
llvm::Error Writer::installCopy() {
  File.reset();
  std::error_code Reason;
  const auto OfRun =
      std::filesystem::last_write_time(storeFile(Folder), Reason);
  if (!Reason)
    std::filesystem::last_write_time(copyFile(Folder), OfRun, Reason);
  return Reason ? cannot("replace", storeFile(Folder), Reason)
                : install(copyFile(Folder));
}

/// The pending file is left alone: it may hold a run that can be resumed.
llvm::Error Writer::replaceFaults(std::vector<Fault> New) {
  if (llvm::Error E = startCopy({shapeOf<SupplementRow>(), shapeOf<Fault>()}))
    return E;
  Faults = std::move(New);
  ImportedFrom = LastImportedFrom;
  if (llvm::Error E = putSupplements())
    return E;
  if (llvm::Error E = File->commit())
    return E;
  return installCopy();
}

llvm::Error Writer::addGenerated(const std::map<std::string, Proof> &Proofs,
                                 const std::string &Pool,
                                 std::vector<Suggestion> Suggestions) {
  const Results &Then = Last->results();
  Comparison Compared = Then.Compared;
  std::map<size_t, Proof> ByIndex;
  for (const auto &[Index, M] : llvm::enumerate(Then.Subject.Mutants))
    if (const auto Found = Proofs.find(M.Id); Found != Proofs.end())
      ByIndex[Index] = Found->second;
  addProofs(Compared.Twins, ByIndex);
  llvm::copy_if(Then.Suggestions, std::back_inserter(Suggestions),
                [&](const Suggestion &Old) { return Old.Pool != Pool; });
  std::ranges::stable_sort(Suggestions, {}, &Suggestion::MutantId);

  if (llvm::Error E = startCopy({shapeOf<RunRow>(), shapeOf<Twin>(),
                                 shapeOf<ProofRow>(), shapeOf<Suggestion>()}))
    return E;
  Run = LastRun;
  size_t Count = 0;
  if (llvm::Error E = File->removeRows(shapeOf<Suggestion>()))
    return E;
  if (llvm::Error E = putAll(Suggestions, Count))
    return E;
  if (llvm::Error E = putTwins(Compared))
    return E;
  if (llvm::Error E = put(0, Run))
    return E;
  if (llvm::Error E = File->commit())
    return E;
  return installCopy();
}

/// A folder that already holds files is the user's, and git should see them.
static llvm::Error hideFromGitIfEmpty(const std::string &Folder) {
  std::error_code Reason;
  if (fs::directory_iterator(Folder, Reason) != fs::directory_iterator())
    return llvm::Error::success();
  const std::string Path = Folder + "/.gitignore";
  if (llvm::Error E = llvm::writeToOutput(Path, [](llvm::raw_ostream &OS) {
        OS << "*\n";
        return llvm::Error::success();
      }))
    return cannot("write", Path, llvm::errorToErrorCode(std::move(E)));
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<StoreWriter>>
StoreWriter::lock(const std::string &Folder) {
  if (const std::error_code Reason =
          fs::create_directories(Folder, true, fs::all_all))
    return cannot("make the store", Folder, Reason);
  if (llvm::Error E = hideFromGitIfEmpty(Folder))
    return E;

  // The kernel drops this kind of lock when its process dies, and workers do
  // not inherit it.
  int Lock = -1;
  if (const std::error_code Reason =
          fs::openFileForWrite(Folder + "/lock", Lock, fs::CD_OpenAlways))
    return cannot("lock the store", Folder, Reason);
  auto Result = std::make_unique<Writer>(Folder, Lock);
  if (const std::error_code Reason = fs::tryLockFile(Lock)) {
    if (Reason != std::errc::no_lock_available)
      return cannot("lock the store", Folder, Reason);
    return badInput(
        fmt::format("the store '{}' is in use by another run", Folder),
        {"wait for that run to end, or name another folder with --store"});
  }

  if (llvm::Error E = dropVariableDigests(Folder))
    return E;
  if (llvm::Error E = Result->readLast())
    return E;
  return Result;
}

} // namespace fep
