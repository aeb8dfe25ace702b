#include "shards/Merge.h"
#include "Commands.h"
#include "Summary.h"

namespace fep {

namespace {

class MergeCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.texts({"stores", "STORE", "Each shard's store, or its store.sqlite"},
               Stores);
    Line.require("stores");
    Wanted.declare(Line);
    Line.example("fep merge shard-1 shard-2 shard-3");
    Line.example("fep merge shards/* --baseline fep.baseline");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  std::vector<std::string> Stores;
  Gates Wanted;
};

} // namespace

llvm::Expected<ExitCode> MergeCommand::run(const CommonOptions &Common) {
  if (llvm::Error Problem = Wanted.read())
    return Problem;
  llvm::Expected<Shards> All = Shards::check(Stores);
  if (!All)
    return All.takeError();
  auto Store = StoreWriter::lock(Common.Store);
  if (!Store)
    return Store.takeError();
  if (llvm::Error Problem = All->mergeInto(**Store))
    return Problem;
  return conclude(Common, Wanted);
}

std::unique_ptr<Command> makeMergeCommand() {
  return std::make_unique<MergeCommand>();
}

} // namespace fep
