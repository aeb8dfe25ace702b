#include "project/Ceedling.h"

#include "project/UnrunPrograms.h"
#include "support/Text.h"
#include <filesystem>

namespace fep {

std::string ceedlingCommand(const Layout &Where,
                            llvm::ArrayRef<std::string> Tasks) {
  return Where.inSubfolder("ceedling " + shellCommand(Tasks));
}

llvm::Expected<FoundTests> findCeedlingTests(const Workspace &In) {
  const std::filesystem::path Sources = In.sources();
  const Layout Where = In.layout();
  const auto Running = [=](const std::string &Name,
                           llvm::ArrayRef<std::string> Tasks) {
    return makeShellTest(Name, ceedlingCommand(Where, Tasks), Sources);
  };
  TestRunner Ceedling = {{}, Running("ceedling test:all", {"test:all"})};
  std::vector<std::string> AllTasks;
  // The project chooses the build's folder, but not the folders within that.
  for (const std::string &Path : builtPrograms(In))
    if (llvm::StringRef(Path).contains("test/out/")) {
      const std::filesystem::path Program = Sources / Path;
      Ceedling.Tests.push_back({makeTest(Program.stem(), {Program.native()},
                                         Sources / Where.Subfolder)});
      AllTasks.push_back("test:" + Program.stem().native());
    }
  Ceedling.Only = [=](llvm::ArrayRef<size_t> Tests) {
    std::vector<std::string> Tasks;
    for (const size_t Test : Tests)
      Tasks.push_back(AllTasks[Test]);
    return Running("", Tasks);
  };
  return FoundTests{{std::move(Ceedling)}};
}

} // namespace fep
