#include "engine/Placebo.h"

#include "engine/ExecEngine.h"
#include "support/Packing.h"

namespace fep {

llvm::Expected<bool> keepFailingPlacebos(const Bench &On, const RowMap &Rows,
                                         llvm::ArrayRef<unsigned> Mutants,
                                         std::vector<PlaceboRun> &Runs) {
  llvm::erase_if(Runs, [&](const PlaceboRun &Run) {
    return On.Surveyed.Baselines[Run.first].Steps < LeastSlowSteps;
  });
  std::vector<PlaceboRun> Failed;
  size_t Answered = 0;
  Progress Shown("Looking for deadlines", Runs.size(), "runs");
  const auto Try = [&](Sandbox &Box,
                       size_t Job) -> llvm::Expected<std::string> {
    const auto &[Test, Positions] = Runs[Job];
    std::vector<unsigned> Chosen;
    for (const size_t Position : Positions)
      Chosen.push_back(Mutants[Position]);
    Trail Unused;
    llvm::Expected<bool> Passes =
        passesWithPlacebo({Box, On.Program, Rows, On.Tests[Test],
                           On.Surveyed.Baselines[Test], Unused},
                          Chosen);
    if (!Passes)
      return Passes.takeError();
    return pack(*Passes);
  };
  if (llvm::Error Problem = runJobs(On.Workers, Runs.size(), Try,
                                    [&](size_t Job, llvm::StringRef Reply) {
                                      ++Answered;
                                      Shown.advance();
                                      if (Reply != pack(true))
                                        Failed.push_back(Runs[Job]);
                                      return llvm::Error::success();
                                    }))
    return Problem;
  llvm::sort(Failed);
  return Answered == std::exchange(Runs, Failed).size();
}

} // namespace fep
