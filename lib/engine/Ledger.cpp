#include "engine/Ledger.h"

#include "support/Packing.h"

namespace fep {

Ledger::Ledger(const JudgeContext &On, const VariantMap &Variants,
               KnownRow Earlier)
    : Notes(On.Tests.size()), Spent(On.Tests.size()), On(On),
      Variants(Variants), Earlier(Earlier), MustRunAgain(On.Tests.size()),
      Rows(On.Tests.size()) {
  if (!Earlier)
    return;
  // Only a run of its whole program can give the cells of a new case.
  for (const size_t Whole : wholeTestsOf(On))
    if (llvm::any_of(On.Surveyed.References[Whole].Cases,
                     std::bind_front(&Ledger::lacksCase, this, Whole)))
      for (const size_t Test : withCases(Whole))
        MustRunAgain.set(Test);
}

/// Whether earlier runs had \p Whole, but not its \p Case. A case that they had
/// is without a verdict only where it reaches a mutant that the program kills.
bool Ledger::lacksCase(size_t Whole, size_t Case) const {
  if (llvm::any_of(Earlier(Case),
                   [](Verdict Cell) { return Cell != Verdict::NotRun; }))
    return false;
  const llvm::BitVector Reached =
      Variants.reached(On.Surveyed.References[Case]);
  const std::vector<Verdict> Row = Earlier(Whole);
  return llvm::any_of(llvm::enumerate(Row), [&](const auto &Each) {
    return Each.value() != Verdict::NotRun &&
           !(isKill(Each.value()) && Reached[Each.index()]);
  });
}

std::vector<size_t> Ledger::withCases(size_t Test) const {
  std::vector<size_t> All = {Test};
  llvm::append_range(All, On.Surveyed.References[Test].Cases);
  return All;
}

std::vector<Verdict> Ledger::row(size_t Test) const {
  std::vector<Verdict> Cells;
  if (!Rows[Test].empty()) {
    const std::string Bytes = unseal("", Rows[Test]).value_or("");
    const auto *First = reinterpret_cast<const Verdict *>(Bytes.data());
    Cells.assign(First, First + Bytes.size());
  } else if (Earlier && !MustRunAgain[Test]) {
    Cells = Earlier(Test);
  }
  Cells.resize(On.Whole.Subject.Mutants.size(), Verdict::NotRun);
  return Cells;
}

std::vector<size_t> Ledger::unknownOf(size_t Test,
                                      llvm::ArrayRef<unsigned> Mutants) const {
  if (isOut(Test))
    return {};
  const std::vector<Verdict> Row = row(Test);
  const llvm::BitVector Near =
      Variants.approached(On.Surveyed.References[Test]);
  std::vector<size_t> Positions;
  for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
    if (Row[Mutant] == Verdict::NotRun && Near[Mutant])
      Positions.push_back(Position);
  return Positions;
}

void Ledger::setRow(size_t Test, llvm::ArrayRef<Verdict> Cells) {
  Rows[Test] =
      seal("", {reinterpret_cast<const char *>(Cells.data()), Cells.size()});
}

void Ledger::note(size_t Test, const Amendment &More) {
  Amendment &Own = Notes[Test];
  Own.Dependencies += More.Dependencies;
  Own.DiscardsCases |= More.DiscardsCases;
  if (More.SetAside && !std::exchange(Own.SetAside, More.SetAside))
    ++Out;
}

void Ledger::note(const Judged &Found) {
  note(Found.test(),
       {Found.Dependencies, Found.OriginalVaries ? VaryingOriginal : nullptr,
        Found.DiscardsCases});
  for (const JudgedRow &Row : Found.Rows)
    Spent[Row.Test] += Row.Spent;
}

void Ledger::keep(const Judged &Found) {
  for (const JudgedRow &Row : Found.Rows)
    setRow(Row.Test, Row.Cells);
}

llvm::Expected<bool> Ledger::judge(const CellsByTest &Cells,
                                   llvm::ArrayRef<unsigned> Mutants,
                                   Confirmation &Kills, Progress &Shown) {
  const auto Keep = [&](const Judged &Found) {
    note(Found);
    if (Found.OriginalVaries)
      return llvm::Error::success();
    Kills.note(Found);
    for (const JudgedRow &New : Found.Rows) {
      std::vector<Verdict> All = row(New.Test);
      for (const size_t Position : Cells.at(Found.test()))
        All[Mutants[Position]] = New.Cells[Position];
      setRow(New.Test, All);
    }
    return llvm::Error::success();
  };
  const auto Tests = llvm::to_vector(llvm::make_first_range(Cells));
  return judgeBlock(On, Variants,
                    {.Tests = Tests,
                     .Mutants = Mutants,
                     .TestsInAll = Tests.size(),
                     .Only = &Cells},
                    Shown, Keep);
}

llvm::Expected<bool> Ledger::confirm(Confirmation &Kills,
                                     llvm::ArrayRef<unsigned> Mutants,
                                     llvm::ArrayRef<size_t> Tests) {
  const auto ReviseRow = [&](size_t Test, RowReviser Revise) {
    std::vector<Verdict> All = row(Test), Own;
    for (const unsigned Mutant : Mutants)
      Own.push_back(All[Mutant]);
    if (!Revise(Test, Own))
      return;
    for (const auto [Mutant, Cell] : llvm::zip_equal(Mutants, Own))
      All[Mutant] = Cell;
    setRow(Test, All);
  };
  llvm::Expected<bool> Finished = Kills.run([&](RowReviser Revise) {
    for (const size_t Whole : Tests)
      for (const size_t Test : withCases(Whole))
        ReviseRow(Test, Revise);
    return llvm::Error::success();
  });
  for (const auto &[Test, Change] : Kills.amendments())
    note(Test, Change);
  for (const auto &[Test, Seconds] : Kills.takeSeconds())
    Spent[Test].Seconds += Seconds;
  return Finished;
}

void Ledger::forgetKills(const CellsByTest &Cells,
                         llvm::ArrayRef<unsigned> Mutants) {
  for (const auto &[Test, Positions] : Cells) {
    std::vector<Verdict> All = row(Test);
    for (const size_t Position : Positions)
      if (isKill(All[Mutants[Position]]))
        All[Mutants[Position]] = Verdict::NotRun;
    setRow(Test, All);
  }
}

double secondsPerCell(const ReferenceRun &Reference) {
  // The engines that split skip the start of a run, and many mutants share one.
  const double Wall = Reference.Run.WallSeconds;
  switch (Reference.Fastest) {
  case Engine::Snapshot:
    return 1e-6 + 2e-9 * static_cast<double>(Reference.Steps);
  case Engine::Fork:
    return 5e-5 + Wall / 10;
  case Engine::Exec:
    break;
  }
  return Wall / 2;
}

} // namespace fep
