#include "run/PriorRuns.h"

#include "model/Language.h"
#include "support/Packing.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

namespace fep {

/// A digest of all that shapes the results and is in no test's footprint, or 0
/// for a diff.
static uint64_t fingerprintOf(const MeasureRequest &Request,
                              const Prepared &Ready) {
  const Provenance &From = Ready.From;
  if (!Request.Diff.empty())
    return 0;
  std::string All =
      pack(From.Project, From.WorkFolder, From.Pool, From.Flags, From.Engine,
           From.Caps.TimeoutSeconds, From.StopsAtFirstKill, From.Share.Number,
           From.Share.Of, From.Built.Configure, From.Built.Build,
           From.Built.Environment, Request.Files, Request.Settings.SkipTests,
           Request.SkipsEquivalence, Request.Sanitizes, Request.Survivors,
           Request.TestSample ? Request.TestSample->text() : "",
           Request.Wanted.options());
  if (Ready.Project)
    All += pack(Ready.Project->digest());
  // The results name these files if they are unloaded or unmutated.
  for (const std::string &Path : Ready.Files.Measured)
    if (isSourceCode(Path) || isGrammar(Path) ||
        languageOf(Path) != Language::Other)
      All += pack(Path);
  // No footprint covers the units that no test loads.
  for (const std::string &Bytes : Ready.CompiledUnits)
    All += pack(llvm::xxh3_64bits(Bytes));
  for (const Test &T : Ready.Tests) {
    const TestCommand &Rules = T.Command;
    All += pack(T.Name, T.Line, T.Arguments, T.Input, Rules.Executable,
                Rules.Directory, Rules.Environment, Rules.Wanted, Rules.Read,
                Rules.SkipCode, Rules.IsExclusive);
  }
  return llvm::xxh3_64bits(All);
}

PriorRuns::PriorRuns(const MeasureRequest &Request, Prepared &Ready)
    : Current(Ready.From, Ready.Program), Request(Request), Ready(Ready),
      Last(Request.IsFresh && !Request.ContinuesLast
               ? nullptr
               : Ready.Store->takeLast()) {
  Ready.From.Fingerprint = fingerprintOf(Request, Ready);
}

llvm::Expected<bool> PriorRuns::renewLast() {
  // A shard's results hold the whole program, but the footprints of only some
  // tests. Those cannot show that nothing has changed.
  if (!Last || Ready.From.Share.Of)
    return false;
  const Results &Then = Last->results();
  // What a budget or an error left undone can be done now.
  const bool DidAll =
      (Then.Complete || !Then.From.mayHaveStopped() ||
       (Then.From.StopsAtFirstKill && Then.From.HasEveryFate)) &&
      (Then.SanitizerKills || !Request.Sanitizes) &&
      (Then.Compared.IsWhole || Request.SkipsEquivalence);
  if (!DidAll || !isSame(Then.From.Fingerprint, Ready.From.Fingerprint) ||
      !isUnchanged(Then, Current))
    return false;

  Reuse All;
  if (Then.Complete)
    All.Cells = Then.Subject.Mutants.size() *
                (Then.Tests.size() - Then.setAside().size());
  else if (llvm::Error Problem =
               Last->forEachRow([&](size_t, llvm::ArrayRef<Verdict> Row) {
                 All.Cells += Row.size() - llvm::count(Row, Verdict::NotRun);
               }))
    return Problem;
  Provenance From = Then.From;
  From.Commit = Ready.From.Commit;
  From.HasEdits = Ready.From.HasEdits;
  From.Arguments = Ready.From.Arguments;
  From.BudgetSeconds = Ready.From.BudgetSeconds;
  Ready.Store->setReuse(All);
  if (llvm::Error Problem = Ready.Store->renew(From))
    return Problem;
  return true;
}

KnownCells PriorRuns::gather() {
  Current.learn(Ready.From, Ready.Surveyed);
  Ready.From.Basis = Current.basis().encode();
  KnownCells Known(Ready.judgeContext(), Ready.From.Share, Current);
  const auto Draw = [&](const std::unique_ptr<StoreReader> &Run) {
    if (Run)
      Known.drawOn(*Run);
  };
  if (!Request.IsFresh)
    Draw(Ready.Store->interrupted());
  Draw(Last);
  if (Request.IsFresh)
    return Known;
  // A diff calls `gather` again once it has dropped some mutants.
  if (Request.Diff.empty())
    Last.reset();
  std::vector<std::string> Files = {wholeFile(Request.Store)};
  for (const std::string &Store : Request.Sources) {
    Files.push_back(Store);
    Files.push_back(wholeFile(Store));
    Files.push_back(previousFile(Store));
  }
  Files.push_back(previousFile(Request.Store));
  for (const std::string &Path : Files)
    if (Known.lacksAny() && llvm::sys::fs::exists(Path))
      Draw(llvm::expectedToOptional(StoreReader::open(Path)).value_or(nullptr));
  return Known;
}

} // namespace fep
