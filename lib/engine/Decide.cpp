#include "engine/Decide.h"

#include "engine/ExecEngine.h"
#include "engine/Forecasts.h"
#include "engine/ForkEngine.h"
#include "engine/SnapshotEngine.h"
#include "support/Packing.h"
#include "llvm/ADT/Sequence.h"
#include <cstring>
#include <numeric>

namespace fep {

/// A run can have billions of cells, so they are sent as raw bytes.
template <typename T> static std::string bytesOf(const std::vector<T> &Items) {
  return {reinterpret_cast<const char *>(Items.data()),
          Items.size() * sizeof(T)};
}

template <typename T> static std::vector<T> itemsOf(llvm::StringRef Bytes) {
  const auto *First = reinterpret_cast<const T *>(Bytes.data());
  return {First, First + Bytes.size() / sizeof(T)};
}

std::string Decisions::encode() const {
  std::vector<std::string> Cases;
  llvm::append_range(Cases, llvm::map_range(OfCases, bytesOf<Verdict>));
  return pack(bytesOf(Each), Cases, Runs.Items, Dependencies, OriginalVaries,
              DiscardsCases, Seconds);
}

Decisions Decisions::decode(llvm::StringRef Bytes) {
  Decisions Made;
  std::string Own;
  std::vector<std::string> Cases;
  unpack(Bytes, Own, Cases, Made.Runs.Items, Made.Dependencies,
         Made.OriginalVaries, Made.DiscardsCases, Made.Seconds);
  Made.Each = itemsOf<Decision>(Own);
  llvm::append_range(Made.OfCases, llvm::map_range(Cases, itemsOf<Verdict>));
  return Made;
}

/// Fills in the cells of the announced cases for the mutant at \p Position.
static void decideAnnounced(const JudgeContext &On,
                            const ReferenceRun &Reference, size_t Position,
                            llvm::StringRef Results, Decisions &Made) {
  const Verdict Whole = Made.Each[Position].Cell;
  for (auto [Case, Cells] : llvm::zip_equal(Reference.Cases, Made.OfCases))
    if (const unsigned Number = On.Tests[Case].Command.Case) {
      Cells[Position] = verdictOfCase(Results, Number, Whole);
      Made.DiscardsCases |=
          Whole == Verdict::Survived && hasCaseFailed(Results, Number);
    }
}

/// Has the engines from \p First to \p Last judge those of \p Mutants whose
/// positions are \p Open. Leaves in \p Open those that none could decide.
static llvm::Error passThrough(const JudgeContext &On, const TestJob &Job,
                               Engine First, Engine Last,
                               llvm::ArrayRef<unsigned> Mutants,
                               std::vector<size_t> &Open, Decisions &Made) {
  static constexpr std::array Judges = {judgeBySnapshots, judgeByForking,
                                        judgeByForecasts};
  for (auto Next = static_cast<size_t>(First);
       Next <= static_cast<size_t>(Last) && !Open.empty(); ++Next) {
    const auto By = static_cast<Engine>(Next);
    std::vector<unsigned> Chosen;
    for (const size_t Position : Open)
      Chosen.push_back(Mutants[Position]);
    llvm::Expected<Rulings> Found = Judges[Next](Job, Chosen);
    if (!Found)
      return Found.takeError();
    Made.Runs[By] += Found->Runs;
    Made.Runs[Engine::Snapshot] += Found->ForecastRuns;
    Made.OriginalVaries |= Found->OriginalVaries;
    for (const auto &[Position, Given] : llvm::zip_equal(Open, Found->Each)) {
      Decision &Each = Made.Each[Position];
      Each = {Given.Cell,
              Given.IsForecast ? Engine::Snapshot : By,
              By == On.Program.Fastest ? Given.Doubt : Each.Reason,
              Given.IsEndless,
              Given.IsTimeless,
              Given.IsStalled};
      if (!Job.Reference.Cases.empty() && Given.Cell >= Verdict::Survived &&
          Given.CaseResults < Found->CaseResults.size())
        decideAnnounced(On, Job.Reference, Position,
                        Found->CaseResults[Given.CaseResults], Made);
    }
    llvm::erase_if(Open, [&](size_t Position) {
      return Made.Each[Position].Cell != Verdict::NotRun;
    });
  }
  return llvm::Error::success();
}

/// Takes out of \p Open the mutants that have outgrown the snapshot engine, and
/// judges them on a heap that is not filled.
static llvm::Error decideHungry(const JudgeContext &On, const TestJob &Job,
                                llvm::ArrayRef<unsigned> Mutants,
                                std::vector<size_t> &Open, Decisions &Made) {
  const auto IsHungry = [&](size_t Position) {
    return llvm::is_contained({Fallback::Memory, Fallback::Stuck},
                              Made.Each[Position].Reason);
  };
  std::vector<size_t> Hungry;
  llvm::copy_if(Open, std::back_inserter(Hungry), IsHungry);
  if (Hungry.empty())
    return llvm::Error::success();
  llvm::Expected<Target> Unfilled = targetForHungry(Job);
  if (!Unfilled || Unfilled->FillsHeap)
    return Unfilled.takeError();
  llvm::erase_if(Open, IsHungry);
  return passThrough(On, Job.with(*Unfilled), Engine::Fork, Engine::Exec,
                     Mutants, Hungry, Made);
}

/// Fills in the \p Cells of a case that is not announced, and so must be run in
/// a process of its own.
static llvm::Error decideApart(Sandbox &Box, const JudgeContext &On,
                               const VariantMap &Variants, size_t Case,
                               llvm::ArrayRef<unsigned> Mutants,
                               Decisions &Made, std::vector<Verdict> &Cells) {
  const llvm::BitVector Near =
      Variants.approached(On.Surveyed.References[Case]);
  std::vector<unsigned> Chosen;
  std::vector<size_t> Positions;
  for (const auto [Position, Mutant] : llvm::enumerate(Mutants))
    if (Near[Mutant] && Made.Each[Position].Cell >= Verdict::Survived) {
      Chosen.push_back(Mutant);
      Positions.push_back(Position);
    }
  llvm::Expected<Decisions> Own = decide(Box, On, Variants, Case, Chosen);
  if (!Own)
    return Own.takeError();
  Made.Runs += Own->Runs;
  Made.Dependencies += Own->Dependencies;
  for (const auto [Position, Found] : llvm::zip_equal(Positions, Own->Each)) {
    const Verdict Whole = Made.Each[Position].Cell;
    Verdict Cell = Own->OriginalVaries ? Verdict::NotRun : Found.Cell;
    if (Found.Cell == Verdict::NotRun && Whole == Verdict::TimedOut)
      Cell = Whole;
    Cells[Position] = isKill(Whole) ? Cell : std::min(Cell, Verdict::Survived);
  }
  return llvm::Error::success();
}

llvm::Expected<Decisions> decide(Sandbox &Box, const JudgeContext &On,
                                 const VariantMap &Variants, size_t Test,
                                 llvm::ArrayRef<unsigned> Mutants) {
  const ReferenceRun &Reference = On.Surveyed.References[Test];
  Decisions Made;
  Made.Each.assign(Mutants.size(), {.Reason = Reference.Reason});
  Made.OfCases.assign(Reference.Cases.size(),
                      std::vector(Reference.Cases.empty() ? 0 : Mutants.size(),
                                  Verdict::Uninfected));
  const TestJob Whole = {Box,       On.Program,       Variants, On.Tests[Test],
                         Reference, Made.Dependencies};

  std::vector<size_t> Open(Mutants.size());
  std::iota(Open.begin(), Open.end(), 0);
  const Engine First = std::max(Reference.Fastest, On.Program.Fastest);
  if (First == Engine::Snapshot) {
    if (llvm::Error Problem =
            passThrough(On, Whole, First, First, Mutants, Open, Made))
      return Problem;
    if (llvm::Error Problem = decideHungry(On, Whole, Mutants, Open, Made))
      return Problem;
  }
  if (llvm::Error Problem =
          passThrough(On, Whole, std::max(First, Engine::Fork), Engine::Exec,
                      Mutants, Open, Made))
    return Problem;

  for (auto [Case, Cells] : llvm::zip_equal(Reference.Cases, Made.OfCases))
    if (On.Tests[Case].Command.Case == 0 && !Made.OriginalVaries &&
        !On.Program.OnlyRepeats)
      if (llvm::Error Problem =
              decideApart(Box, On, Variants, Case, Mutants, Made, Cells))
        return Problem;
  return Made;
}

} // namespace fep
