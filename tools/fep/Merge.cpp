#include "shards/Merge.h"
#include "Commands.h"
#include "GateOptions.h"
#include "report/text/RunSummary.h"

namespace fep {

namespace {

class MergeCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.texts({"stores", "STORE", "Each shard's store, or its store.sqlite"},
               Stores);
    Line.require("stores");
    Gating.declare(Line);
    Line.example("fep merge shard-1 shard-2 shard-3");
    Line.example("fep merge shards/* --baseline fep.baseline");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::vector<std::string> Stores;
  GateOptions Gating;
};

} // namespace

llvm::Expected<ExitCode> MergeCommand::run(const CommonOptions &Common) {
  llvm::Expected<Gates> Wanted = Gates::read(Gating.settings());
  if (!Wanted)
    return Wanted.takeError();
  llvm::Expected<Shards> All = Shards::check(Stores);
  if (!All)
    return All.takeError();
  auto Store = StoreWriter::lock(Common.Store);
  if (!Store)
    return Store.takeError();
  if (llvm::Error Problem = All->mergeInto(**Store))
    return Problem;
  return concludeRun(Common.Store, *Wanted, version().str(), Common.Output);
}

std::unique_ptr<Command> makeMergeCommand() {
  return std::make_unique<MergeCommand>();
}

} // namespace fep
