#include "engine/Completion.h"

namespace fep {

Completion::Completion(const JudgeContext &On, const VariantMap &Variants,
                       llvm::ArrayRef<unsigned> Mutants,
                       llvm::ArrayRef<size_t> All, Ledger &Known)
    : On(On), Variants(Variants), Mutants(Mutants), Known(Known),
      Slices(On.Workers, On.Workers.Count) {
  for (const size_t Test : All)
    if (const size_t Count = Known.unknownOf(Test, Mutants).size()) {
      Tests.push_back(Test);
      CellsLeft += Count;
      CostLeft += static_cast<double>(Count) *
                  secondsPerCell(On.Surveyed.References[Test]);
    }
}

llvm::Expected<bool> Completion::runSlice(Progress &Shown) {
  const double Room = Slices.start();
  CellsByTest Slice;
  size_t Cells = 0;
  double Cost = 0;
  while (!isDone() && Cells < MostCellsAtOnce &&
         (Slice.empty() || Cost < Room)) {
    const size_t Test = Tests[Next];
    std::vector<size_t> Unknown = Known.unknownOf(Test, Mutants);
    const double Each = secondsPerCell(On.Surveyed.References[Test]);
    // Neighbouring mutants share the most work, so a test is cut only once.
    const auto Fitting = static_cast<size_t>(
        std::max<double>((Room - Cost) / Each + 1, 2 * On.Workers.Count));
    Next += Unknown.size() <= Fitting ? 1 : 0;
    Unknown.resize(std::min(Unknown.size(), Fitting));
    Cells += Unknown.size();
    Cost += static_cast<double>(Unknown.size()) * Each;
    if (!Unknown.empty())
      Slice[Test] = std::move(Unknown);
  }

  // No fate rests on these kills. But a test may still have a tight deadline.
  Confirmation Kills(On, Variants, Mutants);
  for (size_t Position = 0; Position < Mutants.size(); ++Position)
    Kills.presume(Position);
  llvm::Expected<bool> Finished = Known.judge(Slice, Mutants, Kills, Shown);
  if (Finished && *Finished)
    Finished = Known.confirm(Kills, Mutants,
                             llvm::to_vector(llvm::make_first_range(Slice)));
  if (Finished && !*Finished)
    Known.forgetKills(Slice, Mutants);
  CostLeft -= Cost;
  Slices.finish(Cost);
  return Finished;
}

} // namespace fep
