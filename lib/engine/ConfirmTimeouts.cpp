// Confirms that a mutant which has only timed out is endless, and not just
// slow.

#include "engine/Confirmation.h"

#include "engine/Placebo.h"

namespace fep {

/// The room of a mutant that has only timed out, beside the usual.
static constexpr uint64_t LongerFloor = 300, LongerFactor = 10;

llvm::Expected<bool> Confirmation::extendTimeouts(CellsByTest Timeouts) {
  constexpr size_t Growth = 8;
  std::set<size_t> Tried;
  for (const std::vector<size_t> &Positions : llvm::make_second_range(Timeouts))
    Tried.insert(Positions.begin(), Positions.end());
  for (const size_t Position : Tried)
    Kills[Position].TimeoutsToTry *= Growth;

  // A placebo takes the original's steps. So it cannot speak for a mutant that
  // fails only after far more, and a first try sorts those out.
  Target Roomy = withMoreMemory(On.Program);
  Roomy.Caps.StepFloor = std::clamp(LeastSlowSteps, On.Program.Caps.StepFloor,
                                    LongerFloor * On.Program.Caps.StepFloor);
  CellsByTest Long = Timeouts;
  std::erase_if(Timeouts, [&](const auto &Each) {
    return On.Program.Caps.stepBudget(
               On.Surveyed.References[Each.first].Steps) >= LeastSlowSteps;
  });
  for (const size_t Test : llvm::make_first_range(Timeouts))
    Long.erase(Test);
  llvm::Expected<bool> IsWhole = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  Long.merge(Timeouts);

  Timeouts = Long;
  Roomy.Caps.StepFloor = LongerFloor * On.Program.Caps.StepFloor;
  Roomy.Caps.StepFactor *= LongerFactor;
  IsWhole = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!IsWhole || !*IsWhole)
    return IsWhole;
  confirm(Timeouts);
  // No deadline causes a bad access, and most such mutants recurse without end.
  for (auto &[Test, Positions] : Long)
    llvm::erase_if(Positions, [&, Test = Test](size_t Position) {
      return !Corrections.contains(Test) ||
             !Corrections[Test].contains(Position) ||
             !isKill(Corrections[Test][Position]) ||
             BadAccesses.contains({Test, Position});
    });
  return judgeAlone(Long);
}

} // namespace fep
