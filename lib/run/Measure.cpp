#include "run/Measure.h"

#include "adequacy/Tally.h"
#include "engine/Matrix.h"
#include "equivalence/Search.h"
#include "project/Pool.h"
#include "report/Exclusions.h"
#include "run/Build.h"
#include "run/Unmutated.h"
#include "store/Store.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>

namespace fep {
namespace {

std::string commitOf(const std::string &Project) {
  const auto Result = llvm::expectedToOptional(
      runCommand({"git", "rev-parse", "--verify", "--quiet", "HEAD"}, Project));
  return Result && Result->Succeeded
             ? llvm::StringRef(Result->Messages).trim().str()
             : "";
}

class Measurement {
public:
  explicit Measurement(const MeasureRequest &Request)
      : Request(Request), From(Request.From) {}

  llvm::Error run() {
    for (const auto Step :
         {&Measurement::readInput, &Measurement::lockStore, &Measurement::build,
          &Measurement::recordHistories, &Measurement::describeProgram,
          &Measurement::runMutants})
      if (llvm::Error Problem = (this->*Step)())
        return Problem;
    return Store->finish(compareSurvivors());
  }

private:
  llvm::Error readInput() {
    for (const std::string &File : Request.Files)
      if (llvm::Error Problem = requireFile(File, "source file"))
        return Problem;
    if (Request.Files.empty())
      if (llvm::Error Problem = requireFile(Request.Program, "program"))
        return Problem;
    if (llvm::Error Problem = readPool(From.Pool).moveInto(Tests))
      return Problem;

    std::string Folder = From.WorkFolder;
    if (Folder.empty())
      Folder = llvm::sys::path::parent_path(From.Pool);
    From.WorkFolder = realPath(Folder.empty() ? "." : Folder);
    if (!llvm::sys::fs::is_directory(From.WorkFolder))
      return badInput("the work folder '" + Folder + "' does not exist",
                      {"give --workdir the folder that the tests run in"});
    From.Project = currentFolder();
    From.Commit = commitOf(From.Project);
    From.Compiler = clangPath();
    return llvm::Error::success();
  }

  llvm::Error lockStore() {
    return StoreWriter::lock(Request.Store).moveInto(Store);
  }

  llvm::Error build() {
    Program.Caps = From.Caps;
    if (Request.Files.empty()) {
      Program.Executable = realPath(Request.Program);
      Program.Name = From.ProgramName =
          llvm::sys::path::filename(Request.Program);
      From.Unmutated = unmutatedFilesOf(Program.Executable);
      return llvm::Error::success();
    }
    llvm::Expected<ScratchFolder> Folder = ScratchFolder::create();
    if (!Folder)
      return Folder.takeError();
    Scratch.emplace(std::move(*Folder));
    auto Built = buildProgram(
        {Request.Files, From.Flags, Request.Wanted, Request.Jobs}, *Scratch);
    if (!Built)
      return Built.takeError();
    Program.Executable = Built->Executable;
    Program.Name = From.ProgramName = llvm::sys::path::stem(Request.Files[0]);
    From.LinkedStatically = Built->IsStatic;
    PassedThrough = std::move(Built->PassedThrough);
    for (const Compilation &Command : PassedThrough)
      From.Unmutated.push_back(Command.File);
    return llvm::Error::success();
  }

  WorkerSetup workers() const { return {From.WorkFolder, Request.Jobs}; }

  size_t countTests(llvm::function_ref<bool(const Baseline &)> Has) const {
    return llvm::count_if(Surveyed.Baselines, Has);
  }

  llvm::Error recordHistories() {
    if (llvm::Error Problem =
            survey(Program, Tests, workers()).moveInto(Surveyed))
      return Problem;
    if (Surveyed.Units.empty())
      return badInput(
          "no test ran any code that fep-instrument compiled",
          {"build the program with it, as in: make CC=fep-instrument",
           "a program that cannot start, for want of a library or of memory "
           "(--max-memory), looks the same"});
    if (!countTests([](const Baseline &B) { return B.IsRepeatable; }))
      return broken("no test gives the same result twice without any mutant",
                    {"keep times, process ids and random numbers out of the "
                     "program's output"});
    if (const size_t Crashes = countTests(
            [](const Baseline &B) { return B.Run.Status.Signal != 0; }))
      warn(
          fmt::format("the program dies by a signal on {} of {} tests without "
                      "any mutant",
                      Crashes, Tests.size()),
          {"that is taken as their right result; fep export tests lists them"});
    const size_t Unsplit = countTests(
        [](const Baseline &B) { return B.IsRepeatable && !B.CanSplit; });
    if (Unsplit && From.Engine == "fork")
      warn(fmt::format("{} of {} tests run on the exec engine", Unsplit,
                       Tests.size()),
           {"a fork cannot undo threads, child processes, written files or "
            "handled faults"});
    return llvm::Error::success();
  }

  llvm::Error describeProgram() {
    if (llvm::Error Problem =
            assemble(Surveyed.Units, From.Project).moveInto(Whole))
      return Problem;
    llvm::append_range(Whole.Subject.Compilations, PassedThrough);
    for (const Unit &U : Surveyed.Units)
      for (const std::string &Name : U.Operators)
        if (!llvm::is_contained(From.Operators, Name))
          From.Operators.push_back(Name);
    From.Choice = Whole.Choice;
    From.Excluded = Whole.Excluded;
    for (const Skip &S : Whole.Skips)
      From.Exclusions.push_back(
          fmt::format("{}:{}: {}", S.Where.File, S.Where.Line, S.Reason));
    warnOfChoice(Whole);
    if (Whole.Subject.Mutants.empty())
      return noMutants(Whole.Excluded);
    return Store->begin(From, Whole.Subject, Tests);
  }

  llvm::Error runMutants() {
    Counts.emplace(Whole.Subject);
    return fillMatrix(
        {Program, Tests, Surveyed, Whole, workers(), From.Engine != "exec"},
        [&](size_t Test, const History &Past, llvm::ArrayRef<Verdict> Row) {
          if (Past.SetAside.empty())
            Counts->add(Past, Row);
          return Store->addTest(Test, Past, Row);
        });
  }

  Comparison compareSurvivors() const {
    if (Request.SkipsEquivalence)
      return {};
    std::vector<size_t> Survivors;
    for (size_t Index = 0; Index < Whole.Subject.Mutants.size(); ++Index)
      if (Counts->fate(Index) == Fate::Survived)
        Survivors.push_back(Index);
    return findTwins({Whole.Subject, From, Program.Executable, Request.Jobs},
                     Survivors);
  }

  const MeasureRequest &Request;
  Origin From;
  std::vector<Test> Tests;
  std::unique_ptr<StoreWriter> Store;
  std::optional<ScratchFolder> Scratch;
  Target Program;
  std::vector<Compilation> PassedThrough;
  Survey Surveyed;
  Assembly Whole;
  std::optional<Tally> Counts;
};

} // namespace

llvm::Error measure(const MeasureRequest &Request) {
  return Measurement(Request).run();
}

} // namespace fep
