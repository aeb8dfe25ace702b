#include "store/StoreReader.h"

#include "support/Error.h"
#include "support/ScratchFolder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

using namespace store;

namespace {

class Reader final : public StoreReader {
public:
  explicit Reader(Database File) : File(std::move(File)) {}

  llvm::Error load(RunRow &Run, bool WasCutOff);

  const Results &results() const override { return Loaded; }
  llvm::Expected<llvm::ArrayRef<Verdict>> row(size_t TestIndex) override;
  llvm::Error forEachRow(RowVisitor Visit) override;

private:
  /// Reads the run's \p Count rows of one table.
  template <typename Row> llvm::Error readAll(size_t Count, auto Take) {
    size_t Found = 0;
    if (llvm::Error E = scanRows<Row>(File, {RunId, 0}, {RunId, INT64_MAX},
                                      [&](RowKey Key, Row &R) {
                                        ++Found;
                                        return Take(Key.Position, R);
                                      }))
      return E;
    if (Found != Count)
      return File.damaged(fmt::format("'{}' has {} rows, and had {}",
                                      Layout<Row>::Table, Found, Count));
    return llvm::Error::success();
  }

  template <typename Row>
  llvm::Error readInto(std::vector<Row> &Rows, size_t Count) {
    return readAll<Row>(Count, [&](size_t, Row &R) {
      Rows.push_back(std::move(R));
      return true;
    });
  }

  llvm::Error loadProgram(const RunRow &Run);
  /// \p Order gives the component of each row of `components`, or nothing where
  /// this release does not know the component's kind.
  llvm::Error loadFlow(llvm::ArrayRef<std::optional<ComponentRef>> Order);
  llvm::Error loadMcdc(llvm::ArrayRef<std::optional<ComponentRef>> Order);
  bool areKnown(llvm::ArrayRef<ComponentRef> Refs) const {
    return llvm::all_of(Refs, [&](ComponentRef Each) {
      return Each.Index < Loaded.Subject.Components[Each.Kind].size();
    });
  }
  llvm::Error loadTests(const RunRow &Run);
  llvm::Error loadSupplements();
  llvm::Error loadLineage(const RunRow &Run);
  llvm::Error loadCommand();
  llvm::Error loadRemarks(const RunRow &Run);
  llvm::Error loadNotes();
  llvm::Error loadConnections();
  llvm::Error loadGenerated();
  llvm::Error loadBatch(size_t Batch);

  Database File;
  int64_t RunId = 0;
  Results Loaded;
  /// Where each test's row of verdicts is.
  std::vector<RowPlace> Places;
  std::optional<size_t> BatchInMemory;
  std::string Packed;
  std::vector<Verdict> Cells;
};

} // namespace

llvm::Error Reader::load(RunRow &Run, bool WasCutOff) {
  if (llvm::Error E = scanRows<RunRow>(File, {0, 0}, {INT64_MAX, 0},
                                       [&](RowKey Key, RunRow &R) {
                                         if (R.Finished || WasCutOff) {
                                           RunId = Key.Run;
                                           Run = std::move(R);
                                         }
                                         return true;
                                       }))
    return E;
  if (RunId == 0)
    return File.damaged("it holds no finished run");
  Loaded.From = Run.From;
  Loaded.Complete = Run.Complete;
  Loaded.IsFinished = Run.Finished;
  Loaded.Reused.Cells = Run.CellsReused;
  if (llvm::Error E = loadProgram(Run))
    return E;
  if (llvm::Error E = loadTests(Run))
    return E;
  if (llvm::Error E = loadSupplements())
    return E;
  if (llvm::Error E = loadLineage(Run))
    return E;
  if (llvm::Error E = loadCommand())
    return E;
  if (llvm::Error E = loadRemarks(Run))
    return E;
  if (llvm::Error E = loadNotes())
    return E;
  if (llvm::Error E = loadConnections())
    return E;
  Loaded.Compared.Seconds = Run.EquivalenceSeconds;
  if (llvm::Error E = readAll<Twin>(Run.Twins, [&](size_t, Twin &T) {
        Loaded.Compared.Twins.push_back(T);
        return T.Mutant < Run.Mutants && (!T.Of || *T.Of < T.Mutant);
      }))
    return E;
  return loadGenerated();
}

llvm::Error Reader::loadConnections() {
  llvm::Expected<bool> HasAny = File.has(shapeOf<Connection>());
  if (!HasAny || !*HasAny)
    return HasAny.takeError();
  std::vector<Mutant> &Mutants = Loaded.Subject.Mutants;
  return scanRows<Connection>(File, {RunId, 0}, {RunId, INT64_MAX},
                              [&](RowKey Key, Connection &R) {
                                if (Key.Position >= std::ssize(Mutants))
                                  return false;
                                Mutants[Key.Position].Through = std::move(R);
                                return true;
                              });
}

llvm::Error Reader::loadGenerated() {
  llvm::Expected<bool> HasAny = File.has(shapeOf<ProofRow>());
  if (!HasAny || !*HasAny)
    return HasAny.takeError();
  const RowKey First = {RunId, 0}, Last = {RunId, INT64_MAX};
  std::vector<Twin> &Twins = Loaded.Compared.Twins;
  if (llvm::Error E =
          scanRows<ProofRow>(File, First, Last, [&](RowKey Key, ProofRow &R) {
            if (Key.Position >= std::ssize(Twins) ||
                R.How > static_cast<unsigned>(Proof::Induction))
              return false;
            Twins[Key.Position].How = static_cast<Proof>(R.How);
            return true;
          }))
    return E;
  return scanRows<Suggestion>(File, First, Last, [&](RowKey, Suggestion &R) {
    Loaded.Suggestions.push_back(std::move(R));
    return true;
  });
}

llvm::Error Reader::loadProgram(const RunRow &Run) {
  Program &Subject = Loaded.Subject;
  if (llvm::Error E = readInto(Subject.Files, Run.Sources))
    return E;
  if (llvm::Error E = readInto(Subject.Compilations, Run.Compilations))
    return E;
  std::vector<std::optional<ComponentRef>> Order;
  if (llvm::Error E =
          readAll<ComponentRow>(Run.Components, [&](size_t, ComponentRow &R) {
            Order.emplace_back();
            if (const auto Kind = kindNamed(R.CriterionName)) {
              std::vector<Component> &All = Subject.Components[*Kind];
              Order.back() = {*Kind, static_cast<unsigned>(All.size())};
              All.push_back(std::move(R.Item));
            }
            return true;
          }))
    return E;
  if (llvm::Error E = loadFlow(Order))
    return E;
  if (llvm::Error E = loadMcdc(Order))
    return E;
  return readAll<Mutant>(Run.Mutants, [&](size_t, Mutant &M) {
    const bool Sound = (!M.Owner || *M.Owner < Subject.statements().size()) &&
                       llvm::all_of(M.Patches, [&](const FilePatch &P) {
                         return Subject.file(P.File) != nullptr;
                       });
    Subject.Mutants.push_back(std::move(M));
    return Sound;
  });
}

llvm::Error
Reader::loadFlow(llvm::ArrayRef<std::optional<ComponentRef>> Order) {
  Program &Subject = Loaded.Subject;
  std::vector<RecordingRow> Recording;
  if (llvm::Error E = readInto(Recording, 1))
    return E;
  Subject.Recorded = Recording.front().Recorded;
  if (llvm::Error E = readInto(Subject.Graphs, Recording.front().Graphs))
    return E;
  return readAll<FlowRow>(Order.size(), [&](size_t Position, FlowRow &R) {
    if (Position >= Order.size())
      return false;
    if (const std::optional<ComponentRef> Which = Order[Position]) {
      Component &Whole = Subject.Components[Which->Kind][Which->Index];
      Whole.Detail = std::move(R.Item.Detail);
      Whole.Needs = R.Item.Needs;
      Whole.IsUnreachable = R.Item.IsUnreachable;
      Whole.IsCertain = R.Item.IsCertain;
    }
    return areKnown(R.Item.Needs);
  });
}

llvm::Error
Reader::loadMcdc(llvm::ArrayRef<std::optional<ComponentRef>> Order) {
  const auto IsOfMcdc = [](std::optional<ComponentRef> Which) {
    return Which && isOfMcdc(Which->Kind);
  };
  const size_t Count = llvm::count_if(Order, IsOfMcdc);
  if (Count == 0)
    return llvm::Error::success();
  return readAll<McdcNeedsRow>(Count, [&](size_t Position, McdcNeedsRow &R) {
    const auto Which = Position < Order.size() ? Order[Position] : std::nullopt;
    if (!Which || !IsOfMcdc(Which) || R.Needs.empty() || !areKnown(R.Needs))
      return false;
    Loaded.Subject.Components[Which->Kind][Which->Index].Needs =
        std::move(R.Needs);
    return true;
  });
}

llvm::Error Reader::loadTests(const RunRow &Run) {
  if (llvm::Error E = readAll<TestRow>(Run.Tests, [&](size_t, TestRow &R) {
        const bool Sound = R.Item.CaseOf.value_or(0) < Run.Tests;
        if (TestCommand &Command = R.Item.Command;
            !Command.PassPatterns.empty() || !Command.FailPatterns.empty() ||
            !Command.SkipPatterns.empty())
          Command.Read = ReadStreams::Both;
        Loaded.Tests.push_back(std::move(R.Item));
        return Sound;
      }))
    return E;

  // Reading each batch now finds damage before any result is printed.
  std::vector<size_t> Slots;
  if (llvm::Error E = readAll<BatchRow>(Run.Batches, [&](size_t, BatchRow &R) {
        Slots.push_back(R.Slots);
        return true;
      }))
    return E;

  Loaded.Histories.resize(Run.Tests);
  Places.resize(Run.Tests);
  if (llvm::Error E =
          readAll<HistoryRow>(Run.Histories, [&](size_t Test, HistoryRow &R) {
            const auto [Batch, Slot] = R.Verdicts;
            if (Test >= Run.Tests ||
                (Batch && (*Batch >= Slots.size() || Slot >= Slots[*Batch])))
              return false;
            Loaded.Histories[Test] = std::move(R.Item);
            Places[Test] = R.Verdicts;
            return true;
          }))
    return E;
  for (History &Past : Loaded.Histories)
    for (const ComponentKind C : AllKinds)
      Past.Covered[C].resize(Loaded.Subject.Components[C].size());
  return llvm::Error::success();
}

llvm::Error Reader::loadSupplements() {
  std::vector<SupplementRow> Supplement;
  if (llvm::Error E = readInto(Supplement, 1))
    return E;
  Loaded.ImportedFrom = Supplement.front().ImportedFrom;
  return readAll<Fault>(Supplement.front().Faults, [&](size_t, Fault &F) {
    Loaded.Faults.push_back(std::move(F));
    return Loaded.Faults.back().Tests.size() == Loaded.Tests.size();
  });
}

llvm::Error Reader::loadLineage(const RunRow &Run) {
  if (llvm::Error E = readAll<LineageRow>(1, [&](size_t, LineageRow &R) {
        Loaded.From.Share = R.Share;
        Loaded.From.Basis = std::move(R.Basis);
        R.Reused.Cells = Run.CellsReused;
        Loaded.Reused = std::move(R.Reused);
        Loaded.Compared.IsWhole = R.IsComparedWhole;
        return R.Share.Number >= 1 &&
               R.Share.Number <= std::max(R.Share.Of, 1U);
      }))
    return E;
  llvm::BitVector IsMissing(Run.Tests, !Run.Finished || Loaded.From.Share.Of);
  if (llvm::Error E = readAll<FootprintRow>(
          Run.Histories, [&](size_t Test, FootprintRow &R) {
            if (Test >= Run.Tests)
              return false;
            Loaded.Histories[Test].Footprint = std::move(R.Footprint);
            IsMissing.reset(Test);
            return true;
          }))
    return E;
  for (const unsigned Test : IsMissing.set_bits())
    Loaded.Histories[Test].SetAside = NotInRun;
  return llvm::Error::success();
}

llvm::Error Reader::loadCommand() {
  return readAll<CommandRow>(1, [&](size_t, CommandRow &R) {
    Loaded.From.Arguments = std::move(R.Arguments);
    return true;
  });
}

llvm::Error Reader::loadRemarks(const RunRow &Run) {
  llvm::Expected<bool> HasRemarks = File.has(shapeOf<RemarkRow>());
  if (!HasRemarks || !*HasRemarks)
    return HasRemarks.takeError();
  return readAll<RemarkRow>(Run.Histories, [&](size_t Test, RemarkRow &R) {
    if (Test >= Run.Tests)
      return false;
    R.addTo(Loaded.Histories[Test]);
    return true;
  });
}

llvm::Error Reader::loadNotes() {
  llvm::Expected<bool> HasNotes = File.has(shapeOf<RunNoteRow>());
  if (!HasNotes || !*HasNotes)
    return HasNotes.takeError();
  std::vector<Mutant> &Mutants = Loaded.Subject.Mutants;
  if (llvm::Error E = readAll<MutantNoteRow>(
          Mutants.size(), [&](size_t Index, MutantNoteRow &R) {
            if (Index >= Mutants.size())
              return false;
            Mutants[Index].Kind = R.Kind;
            Mutants[Index].Place = R.Place;
            return R.Written.Where.File.empty() ||
                   Loaded.Subject.file(
                       Mutants[Index]
                           .Written.emplace(std::move(R.Written))
                           .Where.File) != nullptr;
          }))
    return E;
  std::vector<Component> &Statements =
      Loaded.Subject.Components[ComponentKind::Statement];
  if (llvm::Error E = readAll<StatementNoteRow>(
          Statements.size(), [&](size_t Index, StatementNoteRow &R) {
            if (Index < Statements.size())
              Statements[Index].Place = R.Place;
            return Index < Statements.size();
          }))
    return E;
  return readAll<RunNoteRow>(1, [&](size_t, RunNoteRow &R) {
    Loaded.From.Unmeasured = std::move(R.From.Unmeasured);
    Loaded.From.MadeByBuild = std::move(R.From.MadeByBuild);
    Loaded.From.Caps.HasShadowMemory = R.From.Caps.HasShadowMemory;
    Loaded.From.KnewKillers = R.From.KnewKillers;
    Loaded.From.HasEdits = R.From.HasEdits;
    Loaded.From.WasInterrupted = R.From.WasInterrupted;
    Loaded.From.HasEveryFate = R.From.HasEveryFate;
    Loaded.SanitizerKills = R.SanitizerKills;
    return !R.SanitizerKills ||
           llvm::all_of(*R.SanitizerKills, [&](SanitizerKill Kill) {
             return Kill.Mutant < Mutants.size() &&
                    Kill.Test < Loaded.Tests.size();
           });
  });
}

llvm::Error Reader::loadBatch(size_t Batch) {
  if (BatchInMemory == Batch)
    return llvm::Error::success();
  BatchInMemory.reset();
  const RowKey Key = {RunId, static_cast<int64_t>(Batch)};
  if (llvm::Error E =
          scanRows<BatchRow>(File, Key, Key, [&](RowKey, BatchRow &R) {
            if (decompress(R.Frame, R.Slots * packedRowSize(Cells.size()),
                           Packed))
              BatchInMemory = Batch;
            return true;
          }))
    return E;
  if (!BatchInMemory)
    return File.damaged(fmt::format("batch {} cannot be unpacked", Batch));
  return llvm::Error::success();
}

llvm::Expected<llvm::ArrayRef<Verdict>> Reader::row(size_t TestIndex) {
  Cells.assign(Loaded.Subject.Mutants.size(), Verdict::NotRun);
  const auto [Batch, Slot] = Places[TestIndex];
  if (!Batch)
    return Cells;
  if (llvm::Error E = loadBatch(*Batch))
    return E;
  const size_t Size = packedRowSize(Cells.size());
  if (!unpackRow(llvm::StringRef(Packed).substr(Slot * Size, Size), Cells))
    return File.damaged(fmt::format("test '{}' has an unknown verdict",
                                    Loaded.Tests[TestIndex].Name));
  return Cells;
}

llvm::Error Reader::forEachRow(RowVisitor Visit) {
  auto Order = llvm::to_vector(llvm::seq(Places.size()));
  llvm::sort(Order, [&](size_t A, size_t B) { return Places[A] < Places[B]; });
  for (const size_t Test : Order) {
    if (!Loaded.takesPart(Test))
      continue;
    llvm::Expected<llvm::ArrayRef<Verdict>> Row = row(Test);
    if (!Row)
      return Row.takeError();
    Visit(Test, *Row);
  }
  return llvm::Error::success();
}

llvm::Expected<OpenedRun> store::openFile(const std::string &Path,
                                          bool WasCutOff) {
  llvm::Expected<Database> File = Database::open(Path, WasCutOff);
  if (!File)
    return File.takeError();
  auto Result = std::make_unique<Reader>(std::move(*File));
  RunRow Run;
  if (llvm::Error E = Result->load(Run, WasCutOff))
    return E;
  return OpenedRun{std::move(Result), std::move(Run)};
}

/// Reads a copy of the file, since a reader's lock on the file itself would
/// make the writer fail. A copy that was taken during a commit fails the
/// checks, and is then taken again.
static std::unique_ptr<StoreReader> openPending(const std::string &Path) {
  namespace fs = llvm::sys::fs;
  constexpr int Attempts = 3;
  for (int Attempt = 0; Attempt < Attempts; ++Attempt) {
    const auto Folder = llvm::expectedToOptional(ScratchFolder::create());
    if (!Folder || fs::copy_file(Path, Folder->path("run")))
      break;
    std::ignore = fs::copy_file(Path + "-journal", Folder->path("run-journal"));
    if (auto Opened = llvm::expectedToOptional(
            openFile(Folder->path("run"), /*WasCutOff=*/true)))
      return std::move(Opened->Reader);
  }
  return nullptr;
}

llvm::Expected<std::unique_ptr<StoreReader>>
StoreReader::open(const std::string &Folder) {
  namespace fs = llvm::sys::fs;
  const bool IsFile = fs::is_regular_file(Folder);
  const std::string Path = IsFile ? Folder : storeFile(Folder);
  if (fs::exists(Path) && !Path.ends_with(".pending")) {
    llvm::Expected<OpenedRun> Opened = openFile(Path);
    if (!Opened)
      return Opened.takeError();
    return std::move(Opened->Reader);
  }
  for (const std::string &Begun :
       {IsFile ? Path : pendingFile(Folder), earlierFile(Folder)})
    if (std::unique_ptr<StoreReader> Opened = openPending(Begun))
      return Opened;
  return badInput(fmt::format("there are no results in '{}'", Folder),
                  {"make them with 'fep run FILE... --tests POOL', or name "
                   "the folder that has them with --store"});
}

} // namespace fep
