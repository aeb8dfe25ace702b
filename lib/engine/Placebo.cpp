#include "engine/Placebo.h"

#include "engine/ExecEngine.h"
#include "engine/TestCheck.h"
#include "engine/Timekeeping.h"

namespace fep {

llvm::Expected<bool> keepFailingPlacebos(const JudgeContext &On,
                                         const VariantMap &Variants,
                                         llvm::ArrayRef<unsigned> Mutants,
                                         std::vector<PlaceboRun> &Runs) {
  llvm::erase_if(Runs, [&](const PlaceboRun &Run) {
    const ReferenceRun &Reference = On.Surveyed.References[Run.first];
    return Reference.Steps < LeastSlowSteps ||
           (!Reference.TimeoutSeconds &&
            !mayKeepTime(On.Program, On.Tests[Run.first], Reference));
  });
  std::vector<PlaceboRun> Failed;
  size_t Answered = 0;
  Progress Shown("Looking for deadlines", Runs.size(), "runs");
  const auto Passes = [&](const TestJob &Original, size_t Job) {
    std::vector<unsigned> Chosen;
    for (const size_t Position : Runs[Job].second)
      Chosen.push_back(Mutants[Position]);
    return passesWithPlacebo(Original, Chosen);
  };
  const auto Note = [&](size_t Job, bool HasPassed) {
    ++Answered;
    Shown.advance();
    if (!HasPassed)
      Failed.push_back(Runs[Job]);
  };
  if (llvm::Error Problem = checkTests(
          On, Variants, llvm::to_vector(llvm::make_first_range(Runs)), Passes,
          Note))
    return Problem;
  llvm::sort(Failed);
  return Answered == std::exchange(Runs, Failed).size();
}

} // namespace fep
