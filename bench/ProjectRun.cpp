#include "ProjectRun.h"

#include "common/ChoiceOptions.h"
#include "run/Preparation.h"
#include "support/Error.h"
#include "support/Files.h"
#include "verify/Builder.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

/// Stores are left out, since an earlier run would save this one some work.
static llvm::Error enterCopy(const ProjectSetup &Project) try {
  fs::create_directories(Project.Copy);
  for (const fs::path &Entry : fs::directory_iterator(Project.Checkout))
    if (!isStore(Entry))
      fs::copy(Entry, Project.Copy / Entry.filename(),
               fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  // A build goes by the files' times: it would make `configure` again if that
  // seemed older than its sources.
  for (const fs::directory_entry &Entry :
       fs::recursive_directory_iterator(Project.Copy))
    if (!Entry.is_symlink())
      fs::last_write_time(
          Entry,
          fs::last_write_time(Project.Checkout /
                              Entry.path().lexically_relative(Project.Copy)));
  fs::current_path(Project.Copy);
  return llvm::Error::success();
} catch (const fs::filesystem_error &Problem) {
  return badInput("cannot copy '" + Problem.path1().native() +
                  "': " + Problem.code().message());
}

/// Takes the steps of `fep run` up to the end of its build. That command will
/// then find the build up to date.
static llvm::Error buildAhead(const ProjectSetup &Project,
                              const RunSetup &Run) {
  MeasureRequest Request;
  Request.Store = Run.Store;
  Request.Jobs = Run.Jobs;
  if (llvm::Error Problem = readConfig(ConfigPath).moveInto(Request.Settings))
    return Problem;
  if (const auto Limit = Request.Settings.Limits.find("timeout");
      Limit != Request.Settings.Limits.end())
    Request.From.Caps.TimeoutSeconds = Limit->second;
  Settings Choosing = Project.Choosing;
  Choosing.merge(Request.Settings.Choosing);
  if (llvm::Error Problem = ChoiceOptions()
                                .choice(Project.Seed, Choosing)
                                .moveInto(Request.Wanted))
    return Problem;
  const auto Stop = [](Prepared &Built) -> llvm::Expected<bool> {
    // The baseline comes last, so say now if it cannot be had.
    Results SoFar;
    SoFar.From = Built.From;
    if (llvm::Error Problem = checkTestsRunApart(SoFar, "benchmark"))
      return Problem;
    return false;
  };
  return prepare(Request, Stop).takeError();
}

llvm::Expected<RunCost> measureProject(const ProjectSetup &Project,
                                       const RunSetup &Run,
                                       const ScratchFolder &Scratch) {
  if (llvm::Error Problem = enterCopy(Project))
    return Problem;
  const Clock::time_point Start = Clock::now();
  const double Before = cpuSecondsSoFar();
  if (llvm::Error Problem = buildAhead(Project, Run))
    return Problem;
  const double BuildSeconds = cpuSecondsSoFar() - Before;

  std::vector<std::string> Arguments = {"--seed", std::to_string(Project.Seed)};
  for (const auto &[Name, Text] : Project.Choosing)
    Arguments.insert(Arguments.end(), {"--" + Name, Text});
  llvm::Expected<RunCost> Cost = measureFepRun(Arguments, Run, Scratch);
  if (Cost) {
    Cost->BuildSeconds = BuildSeconds;
    Cost->CpuSeconds += BuildSeconds;
    Cost->WallSeconds = secondsSince(Start);
  }
  return Cost;
}

} // namespace fep
