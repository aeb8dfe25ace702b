#include "verify/Debug.h"
#include "Commands.h"
#include "project/Pool.h"
#include "results/OpenStore.h"
#include "results/Prerequisites.h"
#include "results/Wording.h"
#include "support/FindById.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "verify/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace {

class DebugCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"ID", "", "A mutant's id, or its first four or more digits"},
              Id);
    Line.require("ID");
    Line.text({"--test", "NAME",
               "The test to run (default: one that kills or else reaches it)"},
              TestName);
    Line.text({"--debugger", "CMD", "gdb and its options (default: gdb)"},
              Debugger);
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep debug 3f9c2a71d04be856");
    Line.example("fep debug 3f9c --test t7 --debugger 'gdb -batch -ex bt'");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Expected<size_t> chooseTest(const Results &Run,
                                    llvm::ArrayRef<Verdict> Column) const;

  std::string Id;
  std::string TestName;
  std::string Debugger = "gdb";
  std::vector<std::string> LinkFlags;
};

} // namespace

/// The words of \p Line, with the first as an absolute path.
static llvm::Expected<std::vector<std::string>>
findDebugger(const std::string &Line) {
  const auto Parsed = llvm::expectedToOptional(parsePool(Line, ""));
  if (!Parsed || Parsed->size() > 1 || Parsed->front().Input ||
      Parsed->front().Arguments.empty())
    return badInput("--debugger is no simple command: " + printable(Line),
                    {"give a program and its options, quoted as for a shell"});
  std::vector<std::string> Words = Parsed->front().Arguments;
  const auto Path = Words.front().empty()
                        ? std::errc::no_such_file_or_directory
                        : llvm::sys::findProgramByName(Words.front());
  if (!Path || !llvm::sys::fs::can_execute(*Path))
    return badInput("there is no debugger '" + printable(Words.front()) + "'",
                    {"install gdb, or give its path to --debugger"});
  Words.front() = std::filesystem::absolute(*Path);
  return Words;
}

llvm::Expected<size_t>
DebugCommand::chooseTest(const Results &Run,
                         llvm::ArrayRef<Verdict> Column) const {
  if (TestName.empty()) {
    if (const std::optional<size_t> Best = testToDebug(Run, Column))
      return *Best;
    return badInput("no test is known to reach mutant " + Id,
                    {"to run one all the same, give its name to --test"});
  }
  std::vector<std::string> Names;
  for (const Test &T : Run.Tests)
    Names.push_back(T.Name);
  if (const auto Found = llvm::find(Names, TestName); Found != Names.end())
    return Found - Names.begin();
  return badInput(
      "there is no test '" + printable(TestName) + "'",
      {"the nearest is '" + printable(nearestName(TestName, Names)) + "'"});
}

llvm::Expected<ExitCode> DebugCommand::run(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = (*Store)->results();
  warnOfChangedTests(Run, Common.Store);
  if (llvm::Error E = checkTestsRunApart(Run, "debug"))
    return E;
  if (llvm::Error E = requireMutants(Run))
    return E;
  std::optional<size_t> Index;
  if (llvm::Error E = findById(Run.Subject.Mutants, Id).moveInto(Index))
    return E;
  if (!Index)
    return badInput("there is no mutant '" + printable(Id) + "'",
                    {"'fep export mutants' lists the ids"});
  llvm::Expected<std::vector<Verdict>> Column = readColumn(**Store, *Index);
  if (!Column)
    return Column.takeError();
  llvm::Expected<size_t> Chosen = chooseTest(Run, *Column);
  if (!Chosen)
    return Chosen.takeError();
  auto Words = findDebugger(Debugger);
  if (!Words)
    return Words.takeError();

  const Mutant &M = Run.Subject.Mutants[*Index];
  llvm::errs() << fmt::format(
      "{}: {} [{}]\nBuilding it for test {}, whose verdict is: {}\n",
      placeText(M.Where), changeText(M, ScreenWidth), M.Operator,
      printable(Run.Tests[*Chosen].Name),
      verdictName((*Column)[*Chosen]).str());
  if (llvm::Error E = debug(Run, {M, *Chosen, *Words, LinkFlags, Common.Jobs}))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeDebugCommand() {
  return std::make_unique<DebugCommand>();
}

} // namespace fep
