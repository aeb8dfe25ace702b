#include "exchange/ImportedRun.h"

#include "exchange/BundleModel.h"
#include "exchange/Costs.h"
#include "exchange/LcovInput.h"
#include "exchange/MatrixInput.h"
#include "exchange/MutantTable.h"
#include "exchange/SirMatrix.h"
#include "store/Faults.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

using Matched = std::vector<const LoadedMatrix::Row *>;

static std::string absolute(const std::string &Path) {
  // A pipe has no real path.
  const std::string Real = realPath(Path);
  return Real.empty() ? Path : Real;
}

template <typename Item>
static std::vector<std::string> idsOf(const std::vector<Item> &Items) {
  std::vector<std::string> Ids;
  for (const Item &Each : Items)
    Ids.push_back(Each.Id);
  return Ids;
}

/// Visits the row of each test that takes part.
static llvm::Error
forEachBits(const LoadedMatrix &Cells, Results &Run,
            llvm::function_ref<void(size_t, const llvm::BitVector &)> Visit) {
  llvm::Expected<Matched> Rows = Cells.match(Run);
  if (!Rows)
    return Rows.takeError();
  for (const auto &[Test, Row] : llvm::enumerate(*Rows)) {
    if (!Run.takesPart(Test))
      continue;
    llvm::Expected<llvm::BitVector> Bits = Cells.bits(*Row);
    if (!Bits)
      return Bits.takeError();
    Visit(Test, *Bits);
  }
  return llvm::Error::success();
}

static llvm::Error setCoverage(const LoadedMatrix &Cells, ComponentKind Kind,
                               Results &Run) {
  return forEachBits(Cells, Run, [&](size_t Test, const llvm::BitVector &Bits) {
    Run.Histories[Test].Covered[Kind] = Bits;
  });
}

/// Tests' names do not show that a pool was reordered, but the command lines in
/// a SIR matrix do.
static void compareCommands(const LoadedMatrix &Cells, Results &Run) {
  const Matched Rows = llvm::cantFail(Cells.match(Run));
  std::vector<std::string> Others;
  for (auto [T, Row] : llvm::zip_equal(Run.Tests, Rows))
    if (Row && Row->Command && T.Line.empty())
      T.Line = *Row->Command;
    else if (Row && Row->Command &&
             llvm::StringRef(T.Line).trim() != *Row->Command)
      Others.push_back(T.Name);
  if (!Others.empty())
    warn(fmt::format("'{}' gives another command than the store's for {}",
                     Cells.Path, someOf(Others, 3)),
         {"tests are matched by their line's number; check that both pools "
          "have the same order"});
}

static llvm::Error addFaultMatrix(const LoadedMatrix &Cells, Results &Run) {
  std::vector<Fault> New;
  const std::string Source = absolute(Cells.Path);
  for (const std::string &Name : Cells.Columns)
    New.push_back({Name, {}, Source});
  if (llvm::Error E = forEachBits(
          Cells, Run, [&](size_t Test, const llvm::BitVector &Bits) {
            for (const unsigned Column : Bits.set_bits()) {
              New[Column].Tests.resize(Run.Tests.size());
              New[Column].Tests.set(Test);
            }
          }))
    return E;
  for (Fault &F : New)
    F.Tests.resize(Run.Tests.size());
  compareCommands(Cells, Run);
  return addFaults(Run.Faults, New);
}

/// Reads a matrix that is not part of a bundle. Only a bundle may have a matrix
/// with no columns.
static llvm::Expected<LoadedMatrix> readLooseMatrix(const std::string &Path) {
  llvm::Expected<LoadedMatrix> Cells = loadMatrix(Path);
  if (Cells && Cells->Columns.empty())
    return badInput(fmt::format("'{}' has no column but the tests'", Path),
                    {"separate its fields with commas, semicolons or tabs"});
  return Cells;
}

llvm::Error importFaults(const ImportFiles &Files, Results &Run) {
  for (const auto &[Paths, Read] :
       {std::pair(&Files.Faults, &readLooseMatrix),
        std::pair(&Files.SirFaults, &readSirMatrix)})
    for (const std::string &Path : *Paths) {
      llvm::Expected<LoadedMatrix> Cells = Read(Path);
      if (!Cells)
        return Cells.takeError();
      if (llvm::Error E = addFaultMatrix(*Cells, Run))
        return E;
    }
  return llvm::Error::success();
}

/// Adds to \p Known what \p Cell says beyond it, if the two verdicts are
/// compatible. `0` and `1` are read as `Survived` and `Different`, and say the
/// least.
static bool refine(Verdict &Known, Verdict Cell) {
  const auto Coarse = [](Verdict V) {
    return isKill(V)       ? Verdict::Different
           : isExecuted(V) ? Verdict::Survived
                           : V;
  };
  if (Known == Coarse(Cell))
    Known = Cell;
  return Known == Cell || Coarse(Known) == Cell;
}

static llvm::Error mergeKills(const LoadedMatrix &More, ImportedRun &Into) {
  llvm::Expected<Matched> Rows = More.match(Into.Run);
  if (!Rows)
    return Rows.takeError();
  const LoadedMatrix &Known = Into.Kills;
  const auto Disagrees = [&](size_t Line, const std::string &Where) {
    return FileLine{More.Path, Line}.error(
        fmt::format("this disagrees with '{}' {}", Known.Path, Where),
        "make them agree, or delete one");
  };
  if (!Known.Rows.empty() && Known.Columns != More.Columns)
    return Disagrees(0, "on the columns");
  LoadedMatrix Merged = {More.Path, More.Columns};
  for (const auto &[Test, Row] : llvm::enumerate(*Rows)) {
    if (Row && Known.Rows.empty()) {
      Merged.Rows.emplace_back().Frame = Row->Frame;
      continue;
    }
    std::vector<Verdict> Cells =
        Row ? More.cells(*Row)
            : std::vector(More.Columns.size(), Verdict::NotRun);
    if (Row)
      for (const auto &[Column, Cell] :
           llvm::enumerate(Known.cells(Known.Rows[Test])))
        if (!refine(Cells[Column], Cell))
          return Disagrees(Row->Line,
                           fmt::format("on test '{}' in column '{}'",
                                       printable(Row->Test),
                                       printable(More.Columns[Column])));
    Merged.add({}, Cells);
  }
  Into.Kills = std::move(Merged);
  return llvm::Error::success();
}

/// The file that starts with \p Name, compressed or not; or "".
static std::string findPlainOrCompressed(const std::string &Name) {
  for (const char *Suffix : {"", ".xz", ".gz", ".zst"})
    if (llvm::sys::fs::exists(Name + Suffix))
      return Name + Suffix;
  return "";
}

static llvm::Error readBundle(const std::string &Folder, ImportedRun &Into) {
  llvm::Expected<BundleModel> Read = readModel(Folder + "/" + ModelFile);
  if (!Read)
    return Read.takeError();
  Results &Run = Into.Run = std::move(Read->Run);
  const auto PathOf = [&](const std::string &Stem) {
    return fmt::format("{}/{}.{}", Folder, Stem, Read->Extension);
  };
  const auto Open = [&](const std::string &Stem,
                        const std::optional<std::vector<std::string>> &Ids)
      -> llvm::Expected<LoadedMatrix> {
    const std::string Found = findPlainOrCompressed(PathOf(Stem));
    llvm::Expected<LoadedMatrix> Cells =
        loadMatrix(Found.empty() ? PathOf(Stem) : Found);
    if (Cells && Ids && Cells->Columns != *Ids)
      return badInput(
          fmt::format("'{}' has other columns than its bundle had", Found),
          {fmt::format("delete {} to import the matrices alone", ModelFile)});
    return Cells;
  };

  LoadedMatrix Cells;
  for (const ComponentKind Kind : AllKinds) {
    // A bundle of release 0.1.0 has no files for MC/DC.
    if (!Run.Subject.records(Kind) ||
        (isOfMcdc(Kind) && Run.Subject.Components[Kind].empty()))
      continue;
    if (llvm::Error E = Open("coverage-" + name(Kind).str(),
                             idsOf(Run.Subject.Components[Kind]))
                            .moveInto(Cells))
      return E;
    if (llvm::Error E = setCoverage(Cells, Kind, Run))
      return E;
  }
  for (const std::string Stem : {"outcomes", "verdicts", "kills"}) {
    // The other forms say no more than `outcomes`. They are read so that no
    // edit to them goes unnoticed.
    if (Stem != "outcomes" && findPlainOrCompressed(PathOf(Stem)).empty())
      continue;
    if (llvm::Error E = Open(Stem, idsOf(Run.Subject.Mutants)).moveInto(Cells))
      return E;
    if (llvm::Error E = mergeKills(Cells, Into))
      return E;
  }
  if (llvm::Error E = Open("faults", std::nullopt).moveInto(Cells))
    return E;
  return addFaultMatrix(Cells, Run);
}

static llvm::Error addCoverage(CoverageMatrix New, Results &Run) {
  Program &Subject = Run.Subject;
  if (!Subject.Components[New.Kind].empty())
    return badInput(fmt::format("'{}' is a second file with the coverage of "
                                "each {}",
                                New.Cells.Path, name(New.Kind).str()),
                    {"give one matrix of a kind, or any number of lcov files"});
  Subject.Components[New.Kind] = std::move(New.Items);
  Subject.Recorded = std::max(Subject.Recorded, depthOf(New.Kind));
  return setCoverage(New.Cells, New.Kind, Run);
}

static llvm::Error readCoverage(const ImportFiles &Files, Results &Run) {
  std::vector<CoverageMatrix> Matrices;
  if (!Files.Lcov.empty())
    if (llvm::Error E =
            readLcov(Files.Lcov, Run.From.Project).moveInto(Matrices))
      return E;
  for (const ComponentKind Kind : PlainKinds)
    for (const std::string &Path : Files.Coverage[Kind]) {
      CoverageMatrix &New = Matrices.emplace_back();
      New.Kind = Kind;
      if (llvm::Error E = readLooseMatrix(Path).moveInto(New.Cells))
        return E;
      for (const std::string &Id : New.Cells.Columns)
        New.Items.push_back({Id, "", placeIn(Id),
                             Kind == ComponentKind::Function ? Id : "", ""});
    }
  for (CoverageMatrix &New : Matrices)
    if (llvm::Error E = addCoverage(std::move(New), Run))
      return E;
  return llvm::Error::success();
}

/// A test executes a statement unless it has `X` for all the mutants there.
static void inferCoverage(ImportedRun &Into) {
  const Program &Subject = Into.Run.Subject;
  for (auto [Past, Row] :
       llvm::zip_equal(Into.Run.Histories, Into.Kills.Rows)) {
    llvm::BitVector &Executed = Past.Covered[ComponentKind::Statement];
    Executed.resize(Subject.statements().size());
    for (const auto &[M, Cell] :
         llvm::zip_equal(Subject.Mutants, Into.Kills.cells(Row)))
      if (M.Owner && isExecuted(Cell))
        Executed.set(*M.Owner);
  }
}

static llvm::Error readMutants(const ImportFiles &Files, ImportedRun &Into) {
  Results &Run = Into.Run;
  for (const std::string &Path : Files.Kills) {
    llvm::Expected<LoadedMatrix> Cells = readLooseMatrix(Path);
    if (!Cells)
      return Cells.takeError();
    if (llvm::Error E = mergeKills(*Cells, Into))
      return E;
  }
  for (const std::string &Id : Into.Kills.Columns)
    Run.Subject.Mutants.emplace_back().Id = Id;
  if (!Files.Mutants.empty()) {
    if (Files.Kills.empty() || Files.Mutants.size() > 1)
      return badInput("one table of mutants goes with one kill matrix",
                      {"give one --mutants and one --kills"});
    const bool HasCoverage = !Run.Subject.statements().empty();
    if (llvm::Error E = readMutantTable(Files.Mutants.front(), Run))
      return E;
    if (!HasCoverage)
      inferCoverage(Into);
  }
  for (Mutant &M : Run.Subject.Mutants) {
    if (M.Operator.empty())
      M.Operator = "unknown";
    if (!llvm::is_contained(Run.From.Operators, M.Operator))
      Run.From.Operators.push_back(M.Operator);
  }
  return llvm::Error::success();
}

static llvm::Error readLoose(const ImportFiles &Files, ImportedRun &Into) {
  Program &Subject = Into.Run.Subject;
  Into.Run.From.Project = currentFolder();
  Subject.Recorded = Depth::Statements;
  if (llvm::Error E = readCoverage(Files, Into.Run))
    return E;
  if (llvm::Error E = readMutants(Files, Into))
    return E;
  // Marks name a component by its key.
  for (const ComponentKind Kind : PlainKinds)
    for (Component &Item : Subject.Components[Kind])
      Item.Key =
          fmt::format("{:016x}", llvm::xxh3_64bits(name(Kind).str() + Item.Id));
  return llvm::Error::success();
}

static llvm::Error readTimes(const std::string &Path, Results &Run) {
  if (Run.Tests.empty())
    return badInput("times alone make no store",
                    {"give a bundle, a matrix or an lcov file too"});
  llvm::BitVector Needed;
  for (size_t Test = 0; Test < Run.Tests.size(); ++Test)
    Needed.push_back(Run.takesPart(Test));
  auto Seconds =
      readCosts(Path, CostColumn::Seconds, TestNames(Run.Tests), Needed);
  if (Seconds)
    for (auto [Past, Own] : llvm::zip_equal(Run.Histories, *Seconds))
      Past.Seconds = Own;
  return Seconds.takeError();
}

llvm::Expected<ImportedRun> ImportedRun::read(const ImportFiles &Files) {
  const std::vector<std::string> All = Files.all();
  if (!Files.Bundles.empty() && All.size() > 1 + Files.Faults.size() +
                                                 Files.SirFaults.size() +
                                                 Files.Times.size())
    return badInput(
        fmt::format("the bundle '{}' is a whole run", Files.Bundles.front()),
        {"only faults and times can be added to it"});
  ImportedRun Made;
  if (llvm::Error E = Files.Bundles.empty()
                          ? readLoose(Files, Made)
                          : readBundle(Files.Bundles.front(), Made))
    return E;
  if (llvm::Error E = importFaults(Files, Made.Run))
    return E;
  for (const std::string &Path : Files.Times)
    if (llvm::Error E = readTimes(Path, Made.Run))
      return E;
  llvm::transform(All, std::back_inserter(Made.Run.ImportedFrom), absolute);
  return Made;
}

llvm::Error ImportedRun::write(StoreWriter &Store) const {
  Store.setFaults(Run.Faults);
  Store.setImportedFrom(Run.ImportedFrom);
  if (llvm::Error E = Store.begin(Run.From, Run.Subject, Run.Tests))
    return E;
  for (const auto &[Test, Past] : llvm::enumerate(Run.Histories))
    if (llvm::Error E =
            Store.addTest(Test, Past,
                          Kills.Rows.empty() ? std::vector<Verdict>()
                                             : Kills.cells(Kills.Rows[Test])))
      return E;
  return Store.finish(Run.Compared);
}

} // namespace fep
