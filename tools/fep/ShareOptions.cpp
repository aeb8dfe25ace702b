#include "ShareOptions.h"

#include "shards/Merge.h"
#include "shards/Slurm.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static constexpr unsigned MostShards = 100'000;

void ShareOptions::declare(Options &Declared) {
  Line = &Declared;
  Declared.heading("Sharing the work");
  Declared.custom(
      {"--shard", "I/N", "Do part I of N, from 1; 'fep merge' joins them"},
      [&Share = Request.From.Share](const std::string &Text) {
        const auto [Number, Of] = llvm::StringRef(Text).split('/');
        return llvm::to_integer(Number, Share.Number, 10) &&
                       llvm::to_integer(Of, Share.Of, 10) &&
                       Share.Number >= 1 && Share.Number <= Share.Of &&
                       Share.Of <= MostShards
                   ? ""
                   : "I/N with I from 1 to N and N up to 100000, such as 2/8";
      });
  Declared.integer({"--slurm", "N", "Run N shards on Slurm, and merge them"},
                   Tasks, 1, MostShards);
  Declared.texts(
      {"--slurm-option", "ARG",
       "For sbatch, as in --slurm-option=--time=30; may be repeated"},
      SlurmOptions);
}

llvm::Error ShareOptions::check() const {
  if (Tasks == 0 && !SlurmOptions.empty())
    return badInput("--slurm-option needs --slurm");
  if (Tasks > 0 && Request.From.Share.Of > 0)
    return badInput("--slurm makes its own shards", {"leave out --shard"});
  const char *Own = Tasks > 0 ? "--slurm" : "--shard";
  for (const char *Other :
       {"--first-kill", "--budget", "--dry-run", "--mutant"})
    if (Line->given(Own) && Line->given(Other))
      return badInput(fmt::format("{} does not go with {}", Own, Other),
                      {"to save time in each shard, use --sample"});
  return llvm::Error::success();
}

static std::string storeOf(const std::string &Store, unsigned Task) {
  return fmt::format("{}/{}", shardsFolder(Store), Task);
}

bool ShareOptions::becomeTask(const CommonOptions &Common) {
  unsigned Task = 0;
  if (Tasks == 0 || !llvm::to_integer(valueOf(TaskVariable), Task, 10) ||
      Task == 0 || Task > Tasks)
    return false;
  unsetenv(TaskVariable);
  Request.From.Share = {Task, std::exchange(Tasks, 0)};
  Request.Sources.insert(Request.Sources.begin(), Common.Store);
  // With `--fresh`, the submitter has emptied the task's own store. So the task
  // may reuse that store, and go on from it after the task has died.
  if (std::exchange(Request.IsFresh, false))
    Request.Sources.clear();
  Request.Store = storeOf(Common.Store, Task);
  return true;
}

llvm::Error ShareOptions::runAll(const CommonOptions &Common) const {
  if (llvm::Error Problem = requireSlurm())
    return Problem;
  auto Store = StoreWriter::lock(Common.Store);
  if (!Store)
    return Store.takeError();

  JobArray Job = {{toolPath("fep")},
                  Tasks,
                  SlurmOptions,
                  shardsFolder(realPath(Common.Store))};
  llvm::append_range(Job.Command, Common.Arguments);
  if (Request.IsFresh)
    removeTree(Job.Folder);
  if (llvm::Error Problem = runOnSlurm(Job))
    return Problem;

  std::vector<std::string> Stores;
  for (unsigned Task = 1; Task <= Tasks; ++Task)
    Stores.push_back(storeOf(Common.Store, Task));
  llvm::Expected<Shards> All = Shards::check(Stores);
  if (!All)
    return All.takeError();
  if (llvm::Error Problem = All->mergeInto(**Store))
    return Problem;
  // The first shard's store stays, since the results name the build in it.
  for (const std::string &Folder : llvm::drop_begin(Stores))
    removeTree(Folder);
  return llvm::Error::success();
}

} // namespace fep
