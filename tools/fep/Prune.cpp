#include "Commands.h"
#include "project/KeptCopy.h"
#include "store/Store.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

namespace {

class PruneCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.flag("--builds",
              "Drop the builds of a project too, as before caching the store",
              DropsBuilds);
    Line.example("fep prune");
    Line.example("fep prune --builds");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  bool DropsBuilds = false;
};

} // namespace

llvm::Expected<ExitCode> PruneCommand::run(const CommonOptions &Common) {
  if (!isStore(Common.Store))
    return badInput("'" + printable(Common.Store) + "' is no store",
                    {"name one with --store"});
  auto Lock = StoreWriter::lock(Common.Store);
  if (!Lock)
    return Lock.takeError();
  std::vector<std::string> Paths = olderFiles(Common.Store);
  if (DropsBuilds)
    llvm::append_range(Paths, workspacesOf(realPath(Common.Store)));
  Table Dropped({"path"});
  for (const std::string &Path : Paths) {
    if (!llvm::sys::fs::exists(Path))
      continue;
    removeTree(Path);
    if (llvm::sys::fs::exists(Path))
      return badInput("cannot remove '" + printable(Path) + "'",
                      {"check its permissions"});
    Dropped.add({Path});
    if (Common.Output == Format::Text)
      llvm::outs() << "Dropped " << printable(Path) << '\n';
  }
  if (Common.Output != Format::Text)
    Dropped.print(llvm::outs(), Common.Output, "dropped");
  return ExitCode::Done;
}

std::unique_ptr<Command> makePruneCommand() {
  return std::make_unique<PruneCommand>();
}

} // namespace fep
