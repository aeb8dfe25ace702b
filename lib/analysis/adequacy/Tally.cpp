#include "analysis/adequacy/Tally.h"

#include "model/Imports.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

llvm::StringRef name(Fate F) {
  static constexpr llvm::StringRef Names[] = {"killed", "survived", "uncovered",
                                              "equivalent", "not-run"};
  return Names[static_cast<size_t>(F)];
}

std::optional<double> Score::percent() const {
  if (Total == Excluded)
    return std::nullopt;
  return 100.0 * static_cast<double>(Covered) /
         static_cast<double>(Total - Excluded);
}

llvm::BitVector statementsInCases(const Results &Run,
                                  const llvm::BitVector &Chosen) {
  llvm::BitVector InCases(Run.Subject.statements().size());
  for (const unsigned Test : Chosen.set_bits())
    if (Run.Tests[Test].CaseOf)
      InCases |= Run.Histories[Test].Covered[ComponentKind::Statement];
  return InCases;
}

Tally::Tally(const Program &Subject)
    : Spans(Subject.statements().size()), Covered(Subject.noComponents()),
      ByTest(Subject.statements().size()),
      ByGenerated(Subject.statements().size()),
      Furthest(Subject.Mutants.size(), Verdict::NotRun),
      Kills(Subject.Mutants.size()), Runs(Subject.Mutants.size()),
      Infections(Subject.Mutants.size()), OtherKills(Subject.Mutants.size()),
      Equivalent(Subject.Mutants.size()), Gaps(Subject.Mutants.size()),
      Sample(Subject.Mutants.size(), true) {
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants)) {
    if (!M.Owner)
      continue;
    auto &Own = Spans[*M.Owner];
    if (Own.empty() || Own.back().End != Index)
      Own.push_back({Index, Index});
    ++Own.back().End;
  }
}

static double unsampledShareOf(const Results &Run) {
  const ExcludedCounts &Excluded = Run.From.Excluded;
  const auto LeftOut = static_cast<double>(Excluded[Exclusion::Sample]);
  const bool IsByOperator =
      llvm::any_of(Run.From.Choice, [](llvm::StringRef Option) {
        return Option.consume_front("--sample=") && Option.contains('=');
      });
  // These options take more mutants from some statements than from others, so
  // the share is not known.
  if (Excluded[Exclusion::PerStatement] > 0 || Excluded[Exclusion::Limit] > 0 ||
      (LeftOut > 0 && IsByOperator))
    return 1;
  const auto Kept = static_cast<double>(Run.Subject.Mutants.size());
  return LeftOut > 0 ? LeftOut / (LeftOut + Kept) : 0;
}

Tally::Tally(const Results &Run) : Tally(Run.Subject) {
  StoppedAtKills = Run.From.StopsAtFirstKill;
  KnowsInfections = !hasOnlyMatrices(Run);
  UnsampledShare = unsampledShareOf(Run);
}

// These loops see billions of cells. Bare pointers let them vectorize.
void Tally::addFates(const History &Past, llvm::ArrayRef<Verdict> Row) {
  assert(Row.size() == Furthest.size());
  ++Tests;
  for (const ComponentKind C : AllKinds)
    Covered[C] |= Past.Covered[C];

  const Verdict *Cells = Row.data();
  Verdict *Highest = Furthest.data();
  uint32_t Reached = 0;
  for (size_t I = 0, End = Row.size(); I < End; ++I) {
    const Verdict Cell = Cells[I];
    const Verdict Before = Highest[I];
    Highest[I] = Cell > Before ? Cell : Before;
    Reached += isReached(Cell) ? 1 : 0;
  }
  CellsReached += Reached;
}

void Tally::addGenerated(const History &Past, llvm::ArrayRef<Verdict> Row) {
  addFates(Past, Row);
  for (const unsigned Statement :
       Past.Covered[ComponentKind::Statement].set_bits())
    ++ByGenerated[Statement];
}

void Tally::add(const History &Past, llvm::ArrayRef<Verdict> Row,
                const llvm::BitVector &LeftToCases) {
  addFates(Past, Row);
  const Verdict *Cells = Row.data();

  for (const unsigned Statement :
       Past.Covered[ComponentKind::Statement].set_bits()) {
    if (Statement >= LeftToCases.size() || !LeftToCases[Statement]) {
      addStatement(Statement, Cells);
      continue;
    }
    for (const auto [Begin, End] : Spans[Statement])
      for (size_t I = Begin; I < End; ++I)
        OtherKills[I] += isKill(Cells[I]) ? 1 : 0;
  }
}

void Tally::addStatement(unsigned Statement, const Verdict *Cells) {
  uint32_t *KillsOf = Kills.data();
  uint32_t *RunsOf = Runs.data();
  uint32_t *InfectionsOf = Infections.data();
  uint32_t Killed = 0;
  uint32_t Infected = 0;
  for (const auto [Begin, End] : Spans[Statement])
    for (size_t I = Begin; I < End; ++I) {
      const Verdict Cell = Cells[I];
      KillsOf[I] += isKill(Cell) ? 1 : 0;
      RunsOf[I] += Cell != Verdict::NotRun ? 1 : 0;
      InfectionsOf[I] += isInfected(Cell) ? 1 : 0;
      Killed += isKill(Cell) ? 1 : 0;
      Infected += isInfected(Cell) ? 1 : 0;
    }
  ByTest[Statement].Kills.add(Killed);
  ByTest[Statement].Infections.add(Infected);
}

void Tally::noteGaps(llvm::ArrayRef<Verdict> Row) {
  for (const auto [Mutant, Cell] : llvm::enumerate(Row))
    if (Cell == Verdict::NotRun)
      Gaps.set(Mutant);
}

void Tally::limitToSample(const Results &Run) {
  AwaitsTests = llvm::any_of(Run.Histories, [](const History &Past) {
    return Past.SetAside == NotInRun || Past.SetAside == PutLast;
  });
  auto Order = llvm::to_vector(llvm::seq<unsigned>(Furthest.size()));
  sortAtRandom(Order, Run.Subject.Mutants, Run.From.Seed);
  Sample.reset();
  for (const unsigned Mutant : Order) {
    if (Tests == 0 || (Gaps[Mutant] && !isKill(Furthest[Mutant])))
      break;
    Sample.set(Mutant);
  }
}

Trials Tally::trials(size_t Mutant) const {
  const uint32_t Others = Kills[Mutant] == 0 ? OtherKills[Mutant] : 0;
  return {Kills[Mutant] + Others, Runs[Mutant] + Others,
          Infections[Mutant] + Others};
}

bool Tally::hasOpenFates() const {
  return llvm::any_of(llvm::seq(Equivalent.size()), [&](size_t Mutant) {
    return fate(Mutant) == Fate::NotRun;
  });
}

Fate Tally::fate(size_t Mutant) const {
  const Verdict Highest = Furthest[Mutant];
  if (isKill(Highest))
    return Fate::Killed;
  if (Equivalent[Mutant])
    return Fate::Equivalent;
  if (hasGaps(Mutant))
    return Fate::NotRun;
  if (isExecuted(Highest))
    return Fate::Survived;
  return Highest == Verdict::NotRun && Tests > 0 ? Fate::NotRun
                                                 : Fate::Uncovered;
}

size_t Tally::count(Fate F) const {
  return llvm::count_if(llvm::seq(Furthest.size()),
                        [&](size_t Mutant) { return fate(Mutant) == F; });
}

Score Tally::leastScore() const {
  Score Least;
  for (const unsigned Mutant : Sample.set_bits()) {
    const Fate Own = fate(Mutant);
    Least.Total += Own != Fate::NotRun || AwaitsTests ? 1 : 0;
    Least.Covered += Own == Fate::Killed ? 1 : 0;
    Least.Excluded += Own == Fate::Equivalent ? 1 : 0;
  }
  return Least;
}

Score Tally::mutationScore() const {
  return AwaitsTests && count(Fate::NotRun) > 0 ? Score() : leastScore();
}

Score Tally::weakScore() const {
  Score Weak = mutationScore();
  for (const unsigned Mutant : Sample.set_bits())
    if (fate(Mutant) == Fate::Survived && isInfected(Furthest[Mutant]))
      ++Weak.Covered;
  return Weak;
}

} // namespace fep
