#include "engine/Decide.h"

#include "engine/Forecasts.h"
#include "engine/ForkEngine.h"
#include "engine/SnapshotEngine.h"
#include "support/Packing.h"
#include "llvm/ADT/Sequence.h"
#include <cstring>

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

/// Takes what an engine has \p Found of the \p Open mutants, and leaves in
/// \p Open those that it could not decide.
static void takeRulings(const JudgeContext &On, const ReferenceRun &Reference,
                        Engine By, const Rulings &Found,
                        std::vector<unsigned> &Open, Decisions &Made) {
  size_t Read = 0, Kept = 0;
  for (auto [Position, Each] : llvm::enumerate(Made.Each)) {
    if (Each.Cell != Verdict::NotRun)
      continue;
    const auto [Cell, Doubt, IsEndless, IsBadAccess, Results, IsForecast] =
        Found.Each[Read];
    Each = {Cell, IsForecast ? Engine::Snapshot : By,
            By == On.Program.Fastest ? Doubt : Each.Reason, IsEndless,
            IsBadAccess};
    if (!Reference.Cases.empty() && Cell >= Verdict::Survived &&
        Results < Found.CaseResults.size())
      decideAnnounced(On, Reference, Position, Found.CaseResults[Results],
                      Made);
    Open[Kept] = Open[Read++];
    Kept += Cell == Verdict::NotRun;
  }
  Open.resize(Kept);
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
  static constexpr std::array Judges = {judgeBySnapshots, judgeByForking,
                                        judgeByForecasts};
  const ReferenceRun &Reference = On.Surveyed.References[Test];
  Decisions Made;
  Made.Each.assign(Mutants.size(), {.Reason = Reference.Reason});
  Made.OfCases.assign(Reference.Cases.size(),
                      std::vector(Reference.Cases.empty() ? 0 : Mutants.size(),
                                  Verdict::Uninfected));
  const TestJob Whole = {Box,       On.Program,       Variants, On.Tests[Test],
                         Reference, Made.Dependencies};

  std::vector<unsigned> Open = Mutants;
  for (auto Next =
           static_cast<size_t>(std::max(Reference.Fastest, On.Program.Fastest));
       Next < Judges.size() && !Open.empty(); ++Next) {
    const auto By = static_cast<Engine>(Next);
    llvm::Expected<Rulings> Found = Judges[Next](Whole, Open);
    if (!Found)
      return Found.takeError();
    Made.Runs[By] += Found->Runs;
    Made.Runs[Engine::Snapshot] += Found->ForecastRuns;
    Made.OriginalVaries |= Found->OriginalVaries;
    takeRulings(On, Reference, By, *Found, Open, Made);
  }

  for (auto [Case, Cells] : llvm::zip_equal(Reference.Cases, Made.OfCases))
    if (On.Tests[Case].Command.Case == 0 && !Made.OriginalVaries)
      if (llvm::Error Problem =
              decideApart(Box, On, Variants, Case, Mutants, Made, Cells))
        return Problem;
  return Made;
}

} // namespace fep
