// Confirms that a mutant which has only timed out is endless, and not just
// slow.

#include "engine/Confirmation.h"

#include "engine/Placebo.h"
#include "engine/Timekeeping.h"

namespace fep {

/// A mutant that has only timed out is run again with the step floor and the
/// step factor multiplied by these.
static constexpr uint64_t LongerFloor = 300, LongerFactor = 10;

llvm::Expected<bool> Confirmation::extendTimeouts(CellsByTest Timeouts) {
  constexpr size_t Growth = 8;
  std::set<size_t> Tried;
  for (const std::vector<size_t> &Positions : llvm::make_second_range(Timeouts))
    Tried.insert(Positions.begin(), Positions.end());
  for (const size_t Position : Tried)
    Kills[Position].TimeoutsToTry *= Growth;

  // A placebo takes as many steps as the original. So it says nothing of a
  // mutant that fails only after far more steps. A first try with a middling
  // budget tells such mutants, `Long`, from those that end soon.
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
  llvm::Expected<bool> Finished = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!Finished || !*Finished)
    return Finished;
  Long.merge(Timeouts);

  Timeouts = Long;
  Roomy.Caps.StepFloor = LongerFloor * On.Program.Caps.StepFloor;
  Roomy.Caps.StepFactor *= LongerFactor;
  Roomy.GivesRoom = true;
  Finished = rerun(Roomy, Timeouts, /*WithMoreRoom=*/true);
  if (!Finished || !*Finished)
    return Finished;
  confirm(Timeouts);
  // A mutant of `Long` that now fails may have missed a deadline, so it is
  // built alone. That is spared where its ending is timeless, or the test
  // cannot tell the time.
  for (auto &[Test, Positions] : Long)
    llvm::erase_if(Positions, [&, Test = Test](size_t Position) {
      return !Corrections.contains(Test) ||
             !Corrections[Test].contains(Position) ||
             !isKill(Corrections[Test][Position]) ||
             Timeless.contains({Test, Position});
    });
  std::erase_if(Long, [&](const auto &Each) {
    return Each.second.empty() ||
           !mayKeepTime(On.Program, On.Tests[Each.first],
                        On.Surveyed.References[Each.first]);
  });
  return judgeAlone(Long);
}

} // namespace fep
