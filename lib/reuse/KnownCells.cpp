#include "reuse/KnownCells.h"

#include "analysis/adequacy/Tally.h"
#include "contract/Tracks.h"
#include "reuse/Inputs.h"
#include "support/Packing.h"
#include "support/Secrets.h"
#include "support/Words.h"
#include "llvm/Support/xxhash.h"

namespace fep {

static constexpr uint8_t FirstReason = 16;

static constexpr uint8_t codeOf(Rerun Why) {
  return FirstReason + static_cast<uint8_t>(Why);
}

/// What identifies a test across runs. A pool's test is named after its line
/// number, so its name is left out.
static uint64_t keyOf(const Test &T, const Folders &Named) {
  const TestCommand &Rules = T.Command;
  std::vector<std::vector<std::string>> Texts = {
      {T.isFromPool() ? "" : T.Name, T.Input.value_or(""), Rules.Executable,
       Rules.Directory},
      T.Arguments,
      Rules.Environment};
  // Make passes Automake's list of all tests to each test. A change of that
  // list must not make every test new.
  llvm::erase_if(Texts.back(), [](llvm::StringRef Variable) {
    return Variable.starts_with("TEST_LOGS=");
  });
  for (std::vector<std::string> &List : Texts)
    for (std::string &Text : List)
      Text = Named.portable(Text);
  return llvm::xxh3_64bits(
      pack(Texts, Rules.Wanted, Rules.SkipCode, Rules.Case != 0));
}

/// One earlier run, from which cells are taken for the current run.
class KnownCells::Source {
public:
  Source(KnownCells &Into, const Results &Then)
      : Into(Into), On(Into.On), Then(Then), Named(foldersOf(Then.From)),
        Since(Then, Into.Current), Counts(Then.Subject),
        KeptKills(Into.Homes.size()), LostKills(Into.Homes.size()) {
    for (const unsigned Test : Into.Lacking.set_bits())
      Tests.emplace(keyOf(On.Tests[Test], Into.Current.folders()), Test);
    llvm::StringMap<size_t> Old;
    for (const auto &[Index, M] : llvm::enumerate(Then.Subject.Mutants))
      Old[M.Id] = Index;
    for (const Mutant &M : On.Whole.Subject.Mutants) {
      const auto Found = Old.find(M.Id);
      Mutants.push_back(Found == Old.end() ? Match{0, Rerun::NewMutant}
                        : usesChange(M)    ? Match{0, Rerun::Code}
                                           : Match{Found->second, {}});
    }
  }

  void take(size_t OldTest, llvm::ArrayRef<Verdict> Row) {
    const History &Past = Then.Histories[OldTest];
    const bool IsCase = Then.Tests[OldTest].CaseOf.has_value();
    if (hasComparison())
      Counts.add(Past, Row);
    if (hasComparison() && Then.isCutShort() && !IsCase)
      Counts.noteGaps(Row);
    const uint64_t Key = keyOf(Then.Tests[OldTest], Named);
    std::vector<Code> Codes;
    for (auto [Each, End] = Tests.equal_range(Key); Each != End; ++Each) {
      Codes = takeRow(Each->second, Past, Row);
      if (!IsCase)
        noteKiller(Each->second, Row);
    }
    Tests.erase(Key);
    if (!IsCase && KeysSeen.insert(Key).second)
      noteKills(Row, Codes);
  }

  /// Only a finished run has confirmed its kills. A shard may have confirmed
  /// them on a part of the tests that this run has not.
  void takeConfirmations() {
    if (Then.IsFinished && !Then.From.Share.Of)
      Into.Confirmed |= KeptKills.reset(LostKills);
  }

  void takeComparison() {
    if (Since.ofAll() || Since.ofCode().Whole || !knowsEveryUnit())
      return;
    std::map<size_t, size_t> Places;
    for (const auto &[Index, M, Old] :
         llvm::enumerate(On.Whole.Subject.Mutants, Mutants))
      if (!Old.Why && !Since.ofCode().Functions.contains(M.Function))
        Places[Old.Index] = Index;
    // A run would not find Z3's proofs again. What it does find must not depend
    // on which mutants earlier tests covered.
    for (const Twin &Each : Then.Compared.Twins)
      if (Each.How > Proof::SameCode && Places.contains(Each.Mutant))
        Into.Proofs.emplace(Places[Each.Mutant], Each.How);
    if (!hasComparison())
      return;
    std::erase_if(Places, [&](const auto &Place) {
      return Counts.fate(Place.first) != Fate::Survived;
    });
    // Keep the search that covers more mutants. The last run may have been a
    // diff, and know less than the run before it.
    if (Places.size() <= Into.Compared.count())
      return;
    Into.Compared.reset();
    Into.KnowsDuplicates = !Then.isCutShort() || Then.From.HasEveryFate;
    for (const size_t Index : llvm::make_second_range(Places))
      Into.Compared.set(Index);
    Into.Twins = moveTwins(Then.Compared.Twins, [&](size_t Old) {
      return Places.contains(Old) ? std::optional(Places[Old]) : std::nullopt;
    });
  }

private:
  struct Match {
    size_t Index;
    /// If set, why the earlier run's cells of this mutant cannot be used.
    std::optional<Rerun> Why;
  };

  /// Whether the mutant's text names a variable or an enumerator that has
  /// changed. Its function need not name that, and so may seem unchanged.
  bool usesChange(const Mutant &M) const {
    const llvm::StringSet<> &Values = Since.ofCode().Values;
    bool Uses = false;
    if (!Values.empty())
      for (const TextEdit &Edit : M.Edits)
        forEachWord(Edit.Text, [&](llvm::StringRef Word) {
          Uses |= Values.contains(Word);
        });
    return Uses;
  }

  bool hasComparison() const {
    return Then.Compared.IsWhole && !Then.From.Share.Of && !Since.ofAll();
  }

  bool knowsEveryUnit() const {
    std::set<std::pair<std::string, std::vector<std::string>>> Units;
    for (const Image &Code :
         llvm::make_second_range(Into.Current.basis().Images))
      for (const UnitDigests &Unit : Code.Units)
        Units.emplace(Unit.Files.front(), Unit.Flags);
    const Folders &Today = Into.Current.folders();
    return llvm::all_of(llvm::zip_equal(On.Surveyed.Units, On.Surveyed.Keys),
                        [&](const auto &Each) {
                          const auto &[U, Key] = Each;
                          std::vector<std::string> Flags;
                          for (const std::string &Flag : U.Command.Flags)
                            Flags.push_back(Today.portable(Flag));
                          return Units.contains(
                                     {Today.portable(U.Source.Path), Flags}) ||
                                 !On.Surveyed.isLoaded(Key);
                        });
  }

  /// Whatever the digests say, the original must do just what it did before.
  /// The steps may differ only if a project has moved, since its tests take
  /// steps to print their own paths.
  bool behavesAlike(const ReferenceRun &Reference, const History &Past,
                    const Footprint &Print) const {
    const bool HasMoved =
        Then.From.isProject() && Then.From.WorkFolder != On.Workers.WorkFolder;
    return Reference.Run.Status == Past.Status &&
           (HasMoved || Reference.Steps == Past.Steps) &&
           digestOfOutput(Reference.Run.Output.view()) == Past.OutputDigest &&
           Reference.Tracks == Print.Tracks &&
           Reference.Read.has_value() != Print.IsBlind;
  }

  TestChange changeOf(size_t Test, const History &Past,
                      const std::optional<Footprint> &Print) {
    if (!Print)
      return {Since.ofAll().value_or(Cause{Rerun::Unknown})};
    TestChange Change = Since.of(On.Tests[Test], *Print);
    if (!Change.All &&
        !behavesAlike(On.Surveyed.References[Test], Past, *Print))
      Change.All = {Rerun::Behaviour};
    return Change;
  }

  /// Merges what one more run says of a cell. A verdict replaces a reason. The
  /// first reason stands, unless it says only that a run lacked the cell.
  static void lay(Code &Cell, Code New) {
    if (Cell >= FirstReason &&
        (New < FirstReason || Cell <= codeOf(Rerun::NotRun)))
      Cell = New < FirstReason ? New : std::max(Cell, New);
  }

  /// Notes which kills of the earlier \p Row are among the current test's
  /// \p Codes. Those are empty if the test is gone.
  void noteKills(llvm::ArrayRef<Verdict> Row, llvm::ArrayRef<Code> Codes) {
    for (const auto &[Index, Old] : llvm::enumerate(Mutants))
      if (!Old.Why && isKill(Row[Old.Index]))
        (!Codes.empty() && Codes[Index] == static_cast<Code>(Row[Old.Index])
             ? KeptKills
             : LostKills)
            .set(Index);
  }

  void noteKiller(size_t Test, llvm::ArrayRef<Verdict> Row) {
    const uint64_t Steps = On.Surveyed.References[Test].Steps;
    for (auto [Old, Cheapest] : llvm::zip_equal(Mutants, Into.CheapestKills)) {
      if (Old.Why || !isKill(Row[Old.Index]))
        continue;
      const Kill Own = {Row[Old.Index] == Verdict::TimedOut, Steps, Test};
      Cheapest = std::min(Cheapest.value_or(Own), Own);
    }
  }

  /// Returns the codes that \p Test has from now on.
  std::vector<Code> takeRow(size_t Test, const History &Past,
                            llvm::ArrayRef<Verdict> Row) {
    const std::optional<Footprint> Print = Footprint::decode(Past.Footprint);
    const TestChange Change = changeOf(Test, Past, Print);
    std::vector<std::optional<Rerun>> ByHome(FEP_TRACKS);
    std::set<std::string> Names;
    if (Change.All)
      Names.insert(Change.All->What);
    for (const auto &[Home, Why] : Change.ByHome) {
      ByHome[Home] = Why.Why;
      Names.insert(Why.What);
    }
    // Keep the names from the newest run. An older run would add changes that
    // the user made long ago.
    if (Into.Causes[Test].empty())
      Into.Causes[Test] = std::move(Names);

    std::vector<Code> Codes = Into.codesOf(Test);
    for (auto [Cell, Old, Home] : llvm::zip_equal(Codes, Mutants, Into.Homes)) {
      const std::optional<Rerun> Why = Change.All ? Change.All->Why
                                       : Old.Why  ? Old.Why
                                       : Row[Old.Index] == Verdict::NotRun
                                           ? Rerun::NotRun
                                           : ByHome[Home];
      lay(Cell, Why ? codeOf(*Why) : static_cast<Code>(Row[Old.Index]));
    }
    Into.Rows[Test].Codes = seal("", llvm::toStringRef(Codes));
    Into.Lacking[Test] =
        llvm::any_of(Codes, [](Code Cell) { return Cell >= FirstReason; });
    if (Print && !Change.All)
      inherit(Into.Rows[Test].Dependencies, *Print, Change);
    return Codes;
  }

  void inherit(std::string &Sealed, const Footprint &Print,
               const TestChange &Change) const {
    MutantDependencies Dependencies =
        unpackSealed<MutantDependencies>("", Sealed)
            .value_or(MutantDependencies());
    for (const ExtraCall &Each : Print.ExtraCalls)
      if (!Change.ByHome.contains(Each.first))
        Dependencies.ExtraCalls.insert(Each);
    for (const auto &[Path, File] : Print.Files)
      Dependencies.Read[Into.Current.folders().real(Path)] |= File.IsOpened;
    Sealed = seal("", pack(Dependencies));
  }

  KnownCells &Into;
  const JudgeContext &On;
  const Results &Then;
  const Folders Named;
  Changes Since;
  Tally Counts;
  /// The indices of the current tests that are still looked for, by `keyOf`.
  std::multimap<uint64_t, size_t> Tests;
  /// For each current mutant, its match in the earlier run.
  std::vector<Match> Mutants;
  llvm::BitVector KeptKills, LostKills;
  std::set<uint64_t> KeysSeen;
};

KnownCells::KnownCells(const JudgeContext &On, Shard Share,
                       CurrentInputs &Current)
    : On(On), Current(Current), Rows(On.Tests.size()), Causes(On.Tests.size()),
      Compared(On.Whole.Subject.Mutants.size()), Confirmed(Compared.size()),
      CheapestKills(Compared.size()) {
  for (const Mutant &M : On.Whole.Subject.Mutants)
    Homes.push_back(trackOf(M.Function));
  for (const auto &[Test, Reference] : llvm::enumerate(On.Surveyed.References))
    Lacking.push_back(Reference.SetAside.empty() &&
                      (On.Tests.size() < EnoughTests ||
                       !On.Tests[Test].isFromPool() || Share.has(Test)));
}

void KnownCells::drawOn(StoreReader &Earlier) {
  const Results &Then = Earlier.results();
  if (Then.hasOnlyHistories() || Then.isImported())
    return;
  HasDrawn = true;
  Source Run(*this, Then);
  if (llvm::errorToBool(
          Earlier.forEachRow(std::bind_front(&Source::take, &Run))))
    return;
  Run.takeComparison();
  Run.takeConfirmations();
}

std::vector<KnownCells::Code> KnownCells::codesOf(size_t Test) const {
  const std::optional<std::string> Codes = unseal("", Rows[Test].Codes);
  return Codes ? std::vector<Code>(Codes->begin(), Codes->end())
               : std::vector(Homes.size(), codeOf(Rerun::NewTest));
}

std::vector<Verdict> KnownCells::row(size_t Test) const {
  const std::vector<Code> Codes = codesOf(Test);
  std::vector<Verdict> Cells(Codes.size());
  std::ranges::transform(Codes, Cells.begin(), [](Code Cell) {
    return Cell < FirstReason ? static_cast<Verdict>(Cell) : Verdict::NotRun;
  });
  return Cells;
}

std::vector<std::optional<size_t>> KnownCells::earlierKillers() const {
  std::vector<std::optional<size_t>> Killers;
  for (const std::optional<Kill> &Each : CheapestKills)
    Killers.push_back(Each ? std::optional(Each->Test) : std::nullopt);
  return Killers;
}

MutantDependencies KnownCells::dependenciesOf(size_t Test) const {
  return unpackSealed<MutantDependencies>("", Rows[Test].Dependencies)
      .value_or(MutantDependencies());
}

void KnownCells::count(size_t Test, llvm::ArrayRef<Verdict> Row) {
  if (!HasDrawn)
    return;
  const std::vector<Code> Codes = codesOf(Test);
  for (const auto [Known, Cell] : llvm::zip_equal(Codes, Row))
    if (Cell != Verdict::NotRun)
      ++(Known < FirstReason ? Taken.Cells
                             : Taken.Reruns.Items[Known - FirstReason]);
}

Reuse KnownCells::taken() const {
  std::set<std::string> Names;
  for (const unsigned Test : Lacking.set_bits())
    Names.insert(Causes[Test].begin(), Causes[Test].end());
  Names.erase("");
  return {Taken.Cells, Taken.Reruns, {Names.begin(), Names.end()}};
}

std::vector<Twin> KnownCells::takeCompared(std::vector<size_t> &Survivors,
                                           bool NeedsDuplicates) const {
  const std::vector<Mutant> &Mutants = On.Whole.Subject.Mutants;
  llvm::StringSet<> Open;
  for (const size_t Index : Survivors)
    if (NeedsDuplicates && !(Compared[Index] && KnowsDuplicates))
      Open.insert(Mutants[Index].Function);
  llvm::BitVector IsTaken(Mutants.size());
  llvm::erase_if(Survivors, [&](size_t Index) -> bool {
    return IsTaken[Index] =
               Compared[Index] && !Open.contains(Mutants[Index].Function);
  });
  return moveTwins(Twins, [&](size_t Index) {
    return IsTaken[Index] ? std::optional(Index) : std::nullopt;
  });
}

bool isUnchanged(const Results &Last, CurrentInputs &Current) {
  Changes Since(Last, Current);
  for (const auto &[T, Past] : llvm::zip_equal(Last.Tests, Last.Histories)) {
    if (Past.SetAside == NotInRun)
      continue;
    const std::optional<Footprint> Print = Footprint::decode(Past.Footprint);
    if (!Print)
      return false;
    const TestChange Change = Since.of(T, *Print);
    if (Change.All || !Change.ByHome.empty() || !Change.HasSameFiles)
      return false;
  }
  // A header may have changed in what only a faulty version uses.
  return !Since.ofAll() && areAsBefore(Since.earlierBasis().Inputs, Last.From);
}

} // namespace fep
